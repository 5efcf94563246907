//! Shows the monitor each logic that improves on those before it, while the search goes on.

use crate::Techniques;
use crate::context::Context;
use crate::findings::Share;
use crate::finish::Finisher;
use crate::ledger::{Lead, Ledger};

#[derive(Clone, Copy)]
pub(crate) struct Previewer<'a> {
    pub finisher: &'a Finisher,
    /// Only logics after which these techniques finish the puzzle are shown.
    pub finish: Option<Techniques>,
}

impl Previewer<'_> {
    /// Shows a lead that is about to be entered, if it is smaller than what some target has.
    pub fn offer(&self, context: &Context<'_>, ledger: &Ledger, lead: &Lead) {
        let improves =
            |target: usize| ledger.records[target].size.is_none_or(|size| lead.truths.len() < size);
        if !lead.proves.ones().any(improves) || context.monitor.stop() {
            return;
        }
        let mut share = Share::new(lead.clone(), lead.proves.ones().collect());
        if self.finish.is_some_and(|techniques| !self.finisher.extend_share(context, &mut share, techniques))
        {
            return;
        }
        // A failed check is for the findings to report, since watching must not change them.
        if let Ok(Some(verified)) = context.draft(lead, &share.conclusions(context)) {
            context.monitor.preview(&verified);
        }
    }
}
