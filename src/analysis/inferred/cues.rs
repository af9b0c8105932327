//! Each language's words for saying what a skill needs and what it is not for.

pub struct Language {
    /// How a heading or a lead-in starts, in lower case.
    pub needs_labels: &'static [&'static str],
    pub not_for_labels: &'static [&'static str],
    /// Whole headings that as often list what the output must be like.
    pub vague_labels: &'static [&'static str],
    /// Parts of entries that are about software or access.
    pub tool_words: &'static [&'static str],
    /// How a sentence starts. Only ASCII letters may differ in case.
    pub needs_openings: &'static [&'static str],
    pub not_for_openings: &'static [&'static str],
}

#[rustfmt::skip]
pub const LANGUAGES: [Language; 2] = [
    Language {
        needs_labels: &[
            "prerequisite", "pre-requisite", "system requirements", "software requirements", "required tools",
            "environment requirements", "mcp requirement", "what you need", "what you'll need",
        ],
        not_for_labels: &[
            "when not to use", "when to not use", "when not to activate", "when not to apply", "when to skip this",
            "do not use when", "do not use for", "do not use this skill", "don't use when", "don't use for",
            "don't use this skill", "not for", "not intended for", "not suitable for", "skip this skill",
            "what this skill does not", "what this skill is not",
        ],
        vague_labels: &["requirements", "requires", "dependencies", "compatibility", "tool requirements"],
        tool_words: &[
            "installed", "install ", "api key", "api_key", " cli", "mcp server", "account", "authenticated", ">=",
            "credentials", "access to", "on path", "environment variable", "internet", "subscription",
        ],
        needs_openings: &["This skill requires ", "This skill needs ", "This skill assumes ", "This skill depends on "],
        not_for_openings: &[
            "Do not use this skill", "Don't use this skill", "Do not use it for ", "Do not use it when ",
            "Do not use for ", "Don't use for ", "Do not use when ", "This skill is not ", "This skill does not cover ",
            "Skip this skill ", "Not for ", "Not intended for ", "Do not activate ", "Do not invoke this skill",
        ],
    },
    Language {
        needs_labels: &["điều kiện tiên quyết", "yêu cầu tiên quyết", "yêu cầu hệ thống", "điều kiện cần", "cần có"],
        not_for_labels: &[
            "khi nào không", "không dùng khi", "không dùng cho", "không nên dùng khi", "không sử dụng khi",
            "không áp dụng", "đừng dùng khi", "không dành cho",
        ],
        vague_labels: &["yêu cầu", "chuẩn bị", "phụ thuộc"],
        tool_words: &["đã cài", "cài đặt", "tài khoản", "quyền truy cập", "khóa api", "biến môi trường"],
        needs_openings: &["Skill này cần ", "Skill này yêu cầu ", "Skill này giả định ", "Kỹ năng này cần "],
        not_for_openings: &[
            "Không dùng skill này", "Đừng dùng skill này", "Không sử dụng skill này", "Skill này không dành cho ",
            "Skill này không áp dụng", "Không dùng kỹ năng này", "Không dùng cho ", "Không áp dụng cho ",
        ],
    },
];
