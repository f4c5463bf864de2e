use super::office::*;

/// A listing follows a line that ends with a link to its file, and is all of that file or some lines of it.
#[test]
fn the_listings_in_both_guides_come_from_the_examples() {
    for guide in ["approvals.md", "approvals.zh.md"] {
        let text = std::fs::read_to_string(format!("{ROOT}/docs/{guide}")).unwrap();
        let pieces: Vec<_> = text.split("```").collect();
        let mut listings = 0;
        for [prose, block] in pieces.as_chunks().0 {
            let Some(listing) = ["yaml\n", "xml\n"].iter().find_map(|kind| block.strip_prefix(kind)) else { continue };
            let (_, link) = prose.rsplit_once("](../examples/approvals/").expect("a listing without a link");
            let (name, _) = link.split_once(')').unwrap();
            assert!(std::fs::read_to_string(example(name)).unwrap().contains(listing), "{guide} differs from {name}");
            listings += 1;
        }
        assert!(listings >= 5, "{guide} has {listings} listings");
    }
}
