use super::prelude::*;
use crate::text::grouped;

pub const CHECK: Check = Check {
    name: "crowded-preset",
    level: Level::Warn,
    stops_install: false,
    explanation: "The descriptions in a preset overflow the agent's listing budget. Past it, skills lose their \
        descriptions and stop being chosen.",
    bad: "[presets.everything]\nskills = [ … sixty skills … ]",
    good: "[presets.backend]\nskills = [\"indexing\", \"migrations\"]",
    run: &[Run::Library(library)],
};

fn library(analysis: &Analysis) -> Findings {
    let budget = analysis.config.context.listing_budget();
    let findings = analysis.library.presets.iter().filter_map(|preset| {
        let chars = Some(analysis.listing_chars(&preset.skills)).filter(|&chars| chars > budget)?;
        let message = format!(
            "the listing of `{}` takes {} characters, and its budget is {}",
            preset.name,
            grouped(chars, ","),
            grouped(budget, ",")
        );
        Some(Diagnostic::at(
            preset.span.clone(),
            message,
            "split the preset, or shorten the descriptions that `skillbook budget` lists first",
        ))
    });
    findings.collect()
}
