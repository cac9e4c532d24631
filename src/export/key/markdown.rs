//! Writes the game master's key as Markdown.

use std::fmt::{self, Write};

use super::Block;
use crate::canvas::printable;

/// These characters are markup anywhere in a line, in CommonMark or in a well-known dialect.
const MARKUP: &str = r"\`*_[]<>&#|~$^{}";

pub(in crate::export) fn markdown(blocks: &[Block], text: &mut impl Write) -> fmt::Result {
    let has_levels = blocks.iter().any(|block| matches!(block, Block::Level(_)));
    let entry = if has_levels { "###" } else { "##" };
    let mut is_in_a_list = false;
    for (nth, block) in blocks.iter().enumerate() {
        let is_item = matches!(block, Block::Fact(..));
        if !(nth == 0 || is_item && is_in_a_list) {
            writeln!(text)?;
        }
        is_in_a_list = is_item;
        let lines = match block {
            Block::Title(words) => format!("# {}", escaped(words)),
            Block::Level(words) => format!("## {}", escaped(words)),
            Block::Entry(Some(number), name) => format!("{entry} {number}. {}", escaped(name)),
            Block::Entry(None, words) => format!("{entry} {}", escaped(words)),
            Block::Story(words) | Block::Note(words) => {
                let lines = words.lines().map(paragraph).filter(|line| !line.is_empty());
                Vec::from_iter(lines).join("\n\n")
            }
            Block::Fact(label, words) => format!("- **{}:** {}", escaped(label), escaped(words)),
        };
        writeln!(text, "{lines}")?;
    }
    Ok(())
}

/// `words` on one line, with markup escaped.
fn escaped(words: &str) -> String {
    let mut line = String::new();
    for character in printable(words).trim().chars() {
        line.extend(MARKUP.contains(character).then_some('\\'));
        line.push(character);
    }
    line
}

/// Like [`escaped`], for the start of a line, where more characters begin a list or a rule.
fn paragraph(words: &str) -> String {
    let mut line = escaped(words);
    let digits = line.bytes().take_while(u8::is_ascii_digit).count();
    let marks: &[char] = if digits > 0 { &['.', ')'] } else { &['-', '+', '=', ':'] };
    if line[digits..].starts_with(marks) {
        line.insert(digits, '\\');
    }
    line
}
