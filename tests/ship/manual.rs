//! What the manual shows is what the product does.

use batchguard_testbed::crds::read_yaml;

use super::*;
use crate::explain::habits::on_terminal;

#[test]
fn the_readme_shows_real_output() -> Result<()> {
    let readme = fs::read_to_string(workspace().join("README.md"))?;
    let blocks = readme.split("```").filter_map(|block| block.strip_prefix("console\n$ batchguard "));
    let examples: Vec<_> = blocks.filter_map(|example| example.split_once('\n')).collect();
    assert_eq!(examples.len(), 4);
    for (arguments, shown) in examples {
        let mut command = batchguard(&Vec::from_iter(arguments.split(' ')));
        command.current_dir(workspace()).env("NO_COLOR", "1");
        assert_eq!(shown.trim_end(), on_terminal(command, 96)?.trim_end());
    }
    Ok(())
}

#[test]
fn the_security_page_names_each_write_and_each_kind_that_is_read() -> Result<()> {
    let page = fs::read_to_string(workspace().join("docs/security.md"))?;
    for (gate, needs) in read_yaml(&workspace().join("deploy/chart/files/permissions.yaml"))?[0].as_object().unwrap() {
        let own_rows: String = page.lines().filter(|line| line.starts_with(&format!("| `{gate}`"))).collect();
        for (list, text) in [("/reads", &page), ("/writes", &own_rows)] {
            let resources = needs.items(list).iter().flat_map(|rule| rule.items("/resources"));
            resources.for_each(|resource| says(text, &[&format!("`{}`", resource.text(""))]));
        }
    }
    Ok(())
}

#[test]
fn each_link_leads_to_a_file_and_a_heading() -> Result<()> {
    let docs = fs::read_dir(workspace().join("docs"))?.map(|entry| entry.unwrap().path());
    let pages = docs.chain(["README.md", "CHANGELOG.md", "CONTRIBUTING.md"].map(|name| workspace().join(name)));
    for page in pages.filter(|path| path.extension().is_some_and(|extension| extension == "md")) {
        let text = fs::read_to_string(&page)?;
        for link in text.split("](").skip(1).filter_map(|rest| Some(rest.split_once(')')?.0)) {
            let (file, anchor) = link.split_once('#').unwrap_or((link, ""));
            let target = if file.is_empty() { page.clone() } else { page.with_file_name(file) };
            ensure!(target.exists(), "{}: {link}", page.display());
            let slug = |line: &str| {
                let words = line.trim_start_matches(['#', ' ']).to_lowercase().replace(' ', "-");
                words.replace(|character: char| !character.is_alphanumeric() && character != '-', "")
            };
            let has = |text: String| text.lines().any(|line| line.starts_with('#') && slug(line) == anchor);
            ensure!(anchor.is_empty() || has(fs::read_to_string(target)?), "{}: {link}", page.display());
        }
    }
    Ok(())
}
