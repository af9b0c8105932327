//! What installers read: archives, and the files that list them.

mod archive;
pub mod discovery;

pub use archive::{Digests, Package};
