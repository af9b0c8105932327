//! Skills and articles, as read from a snapshot.

mod article;
mod assumption;
mod date;
mod family;
mod front_matter;
mod head;
mod internal;
mod label;
mod library;
mod links;
pub mod lock;
pub mod mcp;
mod presets;
mod quote;
mod selection;
mod skill;
mod yaml;

pub use article::Article;
pub use assumption::Assumption;
pub use front_matter::{Fault, FrontMatter};
pub use label::Label;
pub use library::{ArticleEntry, ArticleId, Library, Place, SkillEntry, SkillId};
pub use links::Target;
pub use presets::Preset;
pub use quote::{Quote, RuleKind, quotes};
pub use selection::Audience;
pub use skill::{Part, Skill};
pub use yaml::{Field, Value};
