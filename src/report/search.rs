//! Search hits.

use super::{BOLD, DIM, YELLOW, paint, safe, wrapped};
use crate::search::Hit;
use crate::text::invisible::reveal;

pub fn hit(hit: &Hit) -> String {
    let (mut excerpt, mut at) = (String::new(), 0);
    for mark in &hit.marks {
        excerpt += &reveal(&hit.excerpt[at..mark.start]);
        excerpt += &paint(YELLOW.bold(), reveal(&hit.excerpt[mark.clone()]));
        at = mark.end;
    }
    excerpt += &reveal(&hit.excerpt[at..]);
    let kind = hit.kind.word();
    let section = if hit.heading.is_empty() || hit.heading == hit.title {
        String::new()
    } else {
        format!(" › {}", safe(&hit.heading))
    };
    format!(
        "{}{section}  {}\n{}\n",
        paint(BOLD, safe(&hit.title)),
        paint(DIM, format!("{kind}, {}", safe(&hit.source))),
        wrapped("  ", &excerpt)
    )
}
