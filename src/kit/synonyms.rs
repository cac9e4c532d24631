//! Gives the English word for an abbreviation, a common misspelling or a word of another language.

use std::collections::BTreeMap;
use std::sync::LazyLock;

/// Each English word, with the whole words that mean it.
const WORDS: [(&str, &str); 18] = [
    ("wall", "mur muro pared parede parete muur sciana ściana stena стена duvar"),
    ("floor", "flr sol suelo piso chao chão pavimento vloer podloga podłoga пол zemin"),
    ("ceiling", "cieling decke plafond techo teto soffitto sufit потолок"),
    ("door", "tur porte puerta porta deur drzwi дверь kapi"),
    ("gate", "tor portail porton portón portao portão cancello brama ворота"),
    ("window", "win fenetre fenêtre ventana janela finestra okno окно"),
    ("pillar", "pilar piller pilier pilastro filar столб"),
    ("column", "colum collumn colonne columna coluna colonna kolumna колонна"),
    ("corner", "ecke esquina angolo угол"),
    ("stairs", "escalier escalera escada scala schody лестница"),
    ("torch", "torche antorcha tocha torcia pochodnia факел"),
    ("barrel", "barel tonneau barril barile beczka бочка"),
    ("crate", "caisse caja caixa cassa skrzynia ящик"),
    ("chest", "coffre cofre bau baú forziere сундук"),
    ("table", "mesa tavolo стол"),
    ("chair", "chaise silla cadeira sedia стул"),
    ("bed", "cama letto кровать"),
    ("candle", "bougie vela candela свеча"),
];

/// Each English word, with the endings that mean it in languages that join their words.
const ENDINGS: [(&str, &str); 15] = [
    ("wall", "wand mauer 壁 墙 牆 벽"),
    ("floor", "boden 地板 地面 床 바닥"),
    ("ceiling", "天井 天花板 천장"),
    ("door", "tür tuer 扉 ドア 门 門"),
    ("window", "fenster 窓 窗"),
    ("pillar", "säule saeule pfeiler 柱 柱子 기둥"),
    ("stairs", "treppe 階段 楼梯 계단"),
    ("torch", "fackel 松明 火把"),
    ("barrel", "fass 樽 桶"),
    ("crate", "kiste 木箱"),
    ("chest", "truhe 宝箱"),
    ("table", "tisch 桌 桌子"),
    ("chair", "stuhl 椅子"),
    ("bed", "bett"),
    ("candle", "kerze"),
];

/// `word` in English, after whatever was joined to its front: `steinwand` gives "stein" and "wall".
pub(super) fn in_english(word: &str) -> [&str; 2] {
    static WHOLE: LazyLock<BTreeMap<&str, &str>> = LazyLock::new(|| pairs(&WORDS).rev().collect());
    static JOINED: LazyLock<Vec<(&str, &str)>> = LazyLock::new(|| pairs(&ENDINGS).collect());
    let joined =
        || JOINED.iter().find_map(|&(ending, english)| Some([word.strip_suffix(ending)?, english]));
    WHOLE.get(word).map(|&english| ["", english]).or_else(joined).unwrap_or(["", word])
}

/// Each foreign word of a table, with its English one.
fn pairs<'a>(table: &[(&'a str, &'a str)]) -> impl DoubleEndedIterator<Item = (&'a str, &'a str)> {
    table.iter().flat_map(|&(english, others)| others.split(' ').map(move |other| (other, english)))
}
