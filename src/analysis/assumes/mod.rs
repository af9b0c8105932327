//! What a skill assumes of a project and a machine. `docs/assumptions.md` says how it is found.
//!
//! The scanners see names, and `survey` makes each a mention by adding what its statement says. The mentions of one
//! thing are a candidate, and `judge` decides whether it is required.

mod article;
mod assumption;
mod bundled;
mod candidate;
mod context;
mod doubt;
pub mod features;
mod finder;
mod front;
mod insisting;
mod judge;
mod labelled;
mod mention;
mod needed_version;
mod products;
mod prose;
mod reach;
mod runs;
mod scan;
mod scripts;
mod setting;
mod settled;
mod survey;
mod technologies;
mod versions;
mod vocabulary;

pub use article::{over, stated_in};
pub use assumption::{Assumption, Kind, Origin};
pub use context::Context;
pub use finder::{candidates, find};
pub use judge::listed_as;
pub use prose::{speaks_of_software, version_at, versions_in};
pub use settled::settled;
pub use survey::is_heading_of_sample;
pub use technologies::{Category, Ecosystem, Packaged, Technology};
pub use versions::Versions;
pub use vocabulary::VOCABULARY;
