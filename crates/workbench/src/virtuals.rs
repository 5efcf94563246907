//! Virtual sets, from the page's form and back to it.

use serde::{Deserialize, Serialize};
use truthlink::notation::{LogicFile, read_candidates};
use truthlink::sets::{Candidate, Indexed};
use truthlink::{Reason, VirtualLink, VirtualSet, VirtualTruth};
use truthlink_notation::phrases::definitions;
use truthlink_notation::{read_reason, write_reason};

use crate::mistake::{Answer, Mistake, read, read_count};

#[derive(Deserialize)]
pub(crate) struct VirtualForm {
    members: String,
    /// With no limit it is a truth.
    at_most: Option<String>,
    reason: String,
    /// The name of a set that it takes the place of.
    replaces: Option<String>,
}

impl VirtualForm {
    pub fn add_to(self, file: &mut LogicFile) -> Answer<()> {
        let candidates = read("members", &self.members, read_candidates)?;
        if candidates.is_empty() {
            let advice = "pick some candidates on the grid, or type them: 28r3c4 8r3c6";
            return Err(Mistake::in_field("members", advice));
        }
        let because = reason(&self.reason)?;
        let at_most = self.at_most.map(|most| read_count("at_most", &most, Candidate::COUNT)).transpose()?;
        let replaced = self.replaces.and_then(|name| remove(file, &name));
        if let Some(at_most) = at_most {
            let mut link = VirtualLink::new(candidates, at_most.map_or(1, |most| most.get() as u16));
            link.because = because;
            let at = if let Some(VirtualSet::Link(at)) = replaced { at } else { file.virtual_links.len() };
            file.virtual_links.insert(at, link);
        } else {
            let mut truth = VirtualTruth::new(candidates);
            truth.because = because;
            let at = if let Some(VirtualSet::Truth(at)) = replaced { at } else { file.virtual_truths.len() };
            file.virtual_truths.insert(at, truth);
        }
        Ok(())
    }
}

/// The indexes of the candidates that the form's field names.
pub(crate) fn members(text: &str) -> Answer<Vec<usize>> {
    Ok(read("members", text, read_candidates)?.iter().map(Indexed::index).collect())
}

fn reason(words: &str) -> Answer<Option<Reason>> {
    let because = read_reason(words).map_err(|error| Mistake::in_field("grounds", error))?;
    let lack = match because {
        Some(Reason::Guardians { of }) if of.is_empty() => "name the sets that they guard",
        Some(Reason::Uniqueness { pattern }) if pattern.is_empty() => "give the deadly pattern's candidates",
        Some(Reason::Cage { cells, .. }) if cells.is_empty() => "give the cage's cells",
        _ => return Ok(because),
    };
    Err(Mistake::in_field("grounds", lack))
}

/// Removes the set of this name, and says which it was.
pub(crate) fn remove(file: &mut LogicFile, name: &str) -> Option<VirtualSet> {
    let truths = (0..file.virtual_truths.len()).map(VirtualSet::Truth);
    let links = (0..file.virtual_links.len()).map(VirtualSet::Link);
    let set = truths.chain(links).find(|set| set.to_string() == name)?;
    match set {
        VirtualSet::Truth(index) => drop(file.virtual_truths.remove(index)),
        VirtualSet::Link(index) => drop(file.virtual_links.remove(index)),
    }
    Some(set)
}

#[derive(Serialize)]
pub(crate) struct VirtualView {
    name: String,
    text: String,
    /// The indexes of its candidates.
    members: Vec<usize>,
    at_most: Option<u16>,
    reason: String,
}

pub(crate) fn views(file: &LogicFile) -> Vec<VirtualView> {
    let truths = file.virtual_truths.iter().map(|truth| (truth.candidates, None, &truth.because));
    let links = file.virtual_links.iter().map(|link| (link.candidates, Some(link.at_most), &link.because));
    let logic = file.logic();
    let views =
        definitions(&logic).zip(truths.chain(links)).map(|(definition, (members, at_most, because))| {
            VirtualView {
                name: definition.set.to_string(),
                text: definition.to_string(),
                members: members.iter().map(Indexed::index).collect(),
                at_most,
                reason: write_reason(because.as_ref()),
            }
        });
    views.collect()
}
