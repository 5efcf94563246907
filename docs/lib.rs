//! The manual as web pages, which the site and `truthlink serve` have under `manual/`.

/// Each file's path and its bytes. `build.rs` makes the pages from the Markdown.
pub const FILES: &[(&str, &[u8])] = &include!(concat!(env!("OUT_DIR"), "/files.rs"));

#[cfg(test)]
mod tests {
    use super::FILES;

    #[test]
    fn every_link_leads_to_a_file_and_a_heading_of_the_manual() {
        let text = |bytes| String::from_utf8_lossy(bytes);
        let mut links = 0;
        for &(path, bytes) in FILES.iter().filter(|(path, _)| path.ends_with(".html")) {
            for link in text(bytes).split(" href=\"").skip(1).filter_map(|rest| rest.split('"').next()) {
                if link.starts_with("http") {
                    continue;
                }
                let (file, heading) = link.split_once('#').unwrap_or((link, ""));
                let folder =
                    path.rfind('/').filter(|_| !file.starts_with("../")).map_or("", |end| &path[..=end]);
                let target = if file.is_empty() {
                    path.to_owned()
                } else {
                    format!("{folder}{}", file.trim_start_matches("../"))
                };
                let (_, page) =
                    FILES.iter().find(|(own, _)| *own == target).unwrap_or_else(|| panic!("{path}: {link}"));
                assert!(
                    heading.is_empty() || text(page).contains(&format!("id=\"{heading}\"")),
                    "{path}: {link}"
                );
                links += 1;
            }
        }
        assert!(links > 100);
    }
}
