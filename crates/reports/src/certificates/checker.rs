//! Checks a file of certificates line by line.

use truthlink_check::{Certificate, Flaw, Rating};
use truthlink_sets::{Candidates, Conclusion};

use super::read::{Claimed, read};
use super::report::CertificateReport;
use crate::text::counted;

/// A line that is no certificate, or is past a limit. It is neither accepted nor shown to be wrong.
#[derive(Clone, Debug, PartialEq, Eq, thiserror::Error)]
#[error("line {line}: {cause}")]
#[non_exhaustive]
pub struct UnreadableCertificate {
    /// Counting from 1.
    pub line: usize,
    /// What is wrong with it.
    pub cause: String,
}

/// Takes certificates a line at a time, and keeps only what the report says of each.
#[derive(Debug, Default)]
pub struct CertificateChecker {
    lines: usize,
    report: CertificateReport,
    pending: Option<PendingRating>,
}

/// A rating whose path holds, and the false candidates that have had no certificate yet.
#[derive(Debug)]
struct PendingRating {
    line: usize,
    rating: Rating,
    uncertified: Candidates,
}

/// Checks certificates, one a line, with no search. See [`certify`](crate::certify).
///
/// # Errors
/// If a line is no certificate or is past a limit, or there is none.
pub fn check(certificates: &str) -> Result<CertificateReport, UnreadableCertificate> {
    let mut checker = CertificateChecker::default();
    certificates.lines().try_for_each(|line| checker.check_line(line))?;
    checker.finish()
}

impl CertificateChecker {
    /// Checks the next line. A blank one is passed over.
    ///
    /// # Errors
    /// If it is no certificate, or is past a limit.
    pub fn check_line(&mut self, line: &str) -> Result<(), UnreadableCertificate> {
        self.lines += 1;
        let line = line.trim_start_matches('\u{feff}');
        if line.trim().is_empty() {
            return Ok(());
        }
        let (target, checked) = match read(line).map_err(|cause| self.unreadable(cause))? {
            Claimed::Certificate(certificate) => {
                (Some(certificate.target), self.check_certificate(&certificate))
            }
            Claimed::Rating(rating) => (None, self.check_rating(*rating)),
        };
        match checked {
            Ok(()) => {}
            Err(flaw) if is_limit(&flaw) => return Err(self.unreadable(flaw.to_string())),
            Err(flaw) => self.report.add_failure(self.lines, target, flaw.to_string()),
        }
        Ok(())
    }

    /// Removes and returns the part of the report that later lines cannot change, for a `ReportStream` to write.
    #[doc(hidden)]
    pub fn take_settled(&mut self) -> CertificateReport {
        self.report.take_settled()
    }

    /// The report of all the lines.
    ///
    /// # Errors
    /// If there was no certificate.
    pub fn finish(mut self) -> Result<CertificateReport, UnreadableCertificate> {
        self.settle_rating();
        match self.report.is_empty() {
            true => Err(self.unreadable("there is no certificate".to_owned())),
            false => Ok(self.report),
        }
    }

    fn unreadable(&self, cause: String) -> UnreadableCertificate {
        UnreadableCertificate { line: self.lines.max(1), cause }
    }

    fn check_certificate(&mut self, certificate: &Certificate) -> Result<(), Flaw> {
        certificate.check()?;
        if let Some(pending) = self.pending.as_mut().filter(|pending| pending.rating.serves(certificate)) {
            pending.uncertified.remove(certificate.target);
        }
        self.report.add_certificate(certificate);
        Ok(())
    }

    fn check_rating(&mut self, rating: Rating) -> Result<(), Flaw> {
        self.settle_rating();
        let uncertified = rating.check()?;
        self.pending = Some(PendingRating { line: self.lines, rating, uncertified });
        Ok(())
    }

    fn settle_rating(&mut self) {
        let Some(PendingRating { line, rating, uncertified }) = self.pending.take() else { return };
        match uncertified.first().map(Conclusion::Elimination) {
            None => self.report.add_rating(&rating),
            Some(first) => {
                let count = counted(uncertified.len(), "false candidate");
                let cause = format!(
                    "no certificate of {} holds for {count} of the stuck position, from {first}",
                    counted(rating.rating.into(), "truth")
                );
                self.report.add_failure(line, None, cause);
            }
        }
    }
}

fn is_limit(flaw: &Flaw) -> bool {
    match flaw {
        Flaw::InStep(_, flaw) => is_limit(flaw),
        _ => *flaw == Flaw::LogicTooLarge,
    }
}
