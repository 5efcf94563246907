//! Choosing truths and links. A name in upper case is a truth's, and one in lower case a link's.

use truthlink::sets::{NativeSet, NativeSets};
use truthlink::{Stop, VerifyRequest};
use truthlink_notation::take_names;

use crate::mistake::{Answer, Mistake};
use crate::sheet::Sheet;

impl Sheet {
    /// Adds a set or a clue, or takes it out.
    pub fn toggle_set(&mut self, name: &str, stop: Stop<'_>) -> Answer<()> {
        if let [clue] = take_names('K', name).0[..] {
            let clues = &mut self.file.clues;
            match clues.binary_search(&clue) {
                Ok(at) => _ = clues.remove(at),
                Err(at) => clues.insert(at, clue),
            }
            return Ok(());
        }
        let toggled =
            |sets: NativeSets, set| if sets.contains(set) { sets.without(set) } else { sets.with(set) };
        self.change_set(name, toggled, stop)
    }

    /// Adds those of some sets that have an open candidate.
    pub fn add_sets(&mut self, names: &[String], stop: Stop<'_>) -> Answer<()> {
        let open = self.position.open_sets();
        let is_open = |name: &&String| name.parse().is_ok_and(|set: NativeSet| open.contains(set));
        if !names.iter().any(|name| is_open(&name)) {
            return Err(Mistake::new("choose some sets that are not solved yet"));
        }
        names.iter().filter(is_open).try_for_each(|name| self.change_set(name, NativeSets::with, stop))
    }

    fn change_set(
        &mut self,
        name: &str,
        change: impl Fn(NativeSets, NativeSet) -> NativeSets,
        stop: Stop<'_>,
    ) -> Answer<()> {
        let set: NativeSet = name.parse().map_err(Mistake::new)?;
        if name == set.to_string() {
            self.file.truths = change(self.file.truths, set);
            self.file.links = self.file.links.map(|links| links.without(set));
        } else {
            // Links that were worked out become the user's own once one is touched.
            if self.file.links.is_none() {
                let shown = self.verify(&VerifyRequest::default(), stop).logic().clone();
                (self.file.links, self.file.bans) = (Some(shown.links), shown.bans);
            }
            self.file.links = self.file.links.map(|links| change(links, set));
            self.file.truths.remove(set);
        }
        Ok(())
    }
}
