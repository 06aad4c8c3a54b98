//! What a story's URL has in common with its other addresses, and with other stories'.

use url::Url;
use xxhash_rust::xxh3::xxh3_64_with_seed;

use crate::stories::claims::Trait;
use crate::stories::state::{Pattern, Template};
use crate::urls::{
    Key, UrlParts, all_digits, bare_host, bare_number, digit_runs, hash_in, is_date, is_id_name, path_day, plain,
    slug_words, stem, story_number,
};

pub struct Address {
    pub url: Url,
    /// With its port, and without the prefixes of its mobile twins.
    pub host: String,
    /// A number or code that is plainly a story's.
    pub number: Option<String>,
    /// The number stands above the slug, and is short enough to be that of a series or a section.
    pub number_is_folder: bool,
    /// A number that stands alone, however short, as in `?p=7` or `/news/7`.
    pub serial: Option<String>,
    pub slug: Option<String>,
    /// Every run of digits in its path and its ids.
    pub digits: String,
    pub template: Template,
    pub pattern: Pattern,
}

/// Seeds that keep the kinds of trait apart. They are stored, so they must never change.
#[derive(Clone, Copy, Debug, PartialEq)]
pub enum TraitKind {
    Number = 1,
    Serial = 2,
    Slug = 3,
    Headline = 4,
}

impl TraitKind {
    pub fn of(self, bytes: &[u8]) -> (Self, Trait) {
        (self, Trait(xxh3_64_with_seed(bytes, self as u64).cast_signed()))
    }
}

/// A segment's words without the story's number. One word in Latin letters is a section's or a script's name.
fn slug_of(segment: &str, least_words: usize) -> Option<String> {
    let is_unspaced = stem(segment).chars().filter(|letter| !letter.is_ascii()).count() >= 3 * least_words;
    let words = stem(segment).split(['-', '_', '+', ' ', ',', '.']).filter(|word| word.len() < 5 || !all_digits(word));
    (slug_words(segment) >= least_words || is_unspaced).then(|| words.collect::<Vec<_>>().join("-").to_lowercase())
}

/// An id that is no plain number: a UUID, a hash, or many digits among letters, as in `article2365432`.
fn code_in(segment: &str) -> Option<String> {
    let words: Vec<_> = segment.split(|c: char| !c.is_ascii_alphanumeric()).collect();
    let is_hex = |word: &&str| word.bytes().all(|byte| byte.is_ascii_hexdigit());
    let is_uuid =
        |words: &&[&str]| words.iter().map(|word| word.len()).eq([8, 4, 4, 4, 12]) && words.iter().all(is_hex);
    // Fewer digits, or a round number, may be a headline's own figure.
    let is_long = |run: &&str| run.len() >= 7 && !is_date(run) && !run.ends_with("00000");
    let uuid = words.windows(5).find(is_uuid).map(|words| words.join("-"));
    uuid.or_else(|| hash_in(segment).or_else(|| digit_runs(segment).rfind(is_long)).map(Into::into))
}

fn hash(text: &str) -> u32 {
    xxh3_64_with_seed(text.as_bytes(), 0) as u32
}

impl Address {
    pub fn parse(url: &str) -> Option<Self> {
        Url::parse(url).ok().map(Self::of)
    }

    pub fn of(url: Url) -> Self {
        let host = format!("{}:{}", bare_host(url.host_str().unwrap_or_default()), url.port().unwrap_or_default());
        let UrlParts { segments, mut parameters } = UrlParts::of(&url);
        let (last, folders) = segments.split_last().map_or(("", &[][..]), |(last, folders)| (&**last, folders));
        for parameter in &mut parameters {
            *parameter = bare_number(&url, *parameter).unwrap_or(*parameter);
        }
        parameters.sort_unstable();
        let ids: Vec<_> = parameters.iter().filter(|(name, _)| is_id_name(name)).map(|(_, id)| *id).collect();

        // A parameter that nobody knows hides the number no less for being a token.
        let plain = plain(&url);
        let code = || segments.iter().rev().take(3).find_map(|segment| code_in(segment));
        let number =
            story_number(plain.as_ref().unwrap_or(&url)).or_else(|| if ids.is_empty() { code() } else { None });
        let is_dated = path_day(url.path()).is_some();
        let serial = match ids[..] {
            [] => Some(stem(last)).filter(|name| !(is_date(name) || is_dated && name.len() <= 2)),
            [id] => Some(id),
            _ => None,
        };
        let slug = if ids.is_empty() { slug_of(last, 2).or_else(|| slug_of(folders.last()?, 3)) } else { None };
        let runs = segments.iter().map(|segment| &**segment).chain(ids.iter().copied());
        let runs = runs.flat_map(digit_runs);
        let own_part = number.as_deref().and_then(|number| number.rsplit('/').next());

        let names: Vec<_> = parameters.iter().map(|(name, _)| format!("\"{name}\"")).collect();
        // With so little in the name, the depth must agree too.
        let depth = if number.is_none() && !is_dated { segments.len() } else { 0 };
        let class =
            format!("{}, {}, {}, {is_dated}, {depth}", number.is_some(), all_digits(stem(last)), slug.is_some());
        let ending = if ids.is_empty() { &last[stem(last).len()..] } else { last };
        // The hashes of these two texts are stored, so their spelling must never change.
        let template = format!("{host} ({class}) {ending} [{}]", names.join(", "));
        let is_name = |folder: &str| !folder.contains(|c: char| c.is_ascii_digit()) && slug_words(folder) < 3;
        let spelled = |folder: &str| if is_name(folder) { format!("Some(\"{folder}\")") } else { "None".into() };
        let folders: Vec<_> = folders.iter().map(|folder| spelled(folder)).collect();
        Self {
            number_is_folder: ids.is_empty()
                && own_part.is_some_and(|number| number.len() < 7 && !last.contains(number)),
            serial: serial.filter(|serial| all_digits(serial)).map(Into::into),
            digits: runs.collect::<Vec<_>>().join(" "),
            template: Template(hash(&template)),
            pattern: Pattern(hash(&format!("{template} [{}]", folders.join(", ")))),
            host,
            number,
            slug,
            url,
        }
    }

    pub fn traits(&self) -> impl Iterator<Item = (TraitKind, Trait)> + use<> {
        // Sibling hosts count their stories apart.
        let counted = |kind: TraitKind, number: &String| kind.of(format!("{} {number}", self.host).as_bytes());
        let number = self.number.as_ref().map(|number| counted(TraitKind::Number, number));
        let serial = self.serial.as_ref().map(|serial| counted(TraitKind::Serial, serial));
        [number, serial, self.slug.as_ref().map(|slug| TraitKind::Slug.of(slug.as_bytes()))].into_iter().flatten()
    }

    /// The address's key without any parameter but an id, where what remains names a story.
    pub fn plain_key(&self) -> Key {
        Key::of(plain(&self.url).as_ref().unwrap_or(&self.url))
    }

    pub fn folder(&self) -> &str {
        self.url.path().trim_end_matches('/').rsplit_once('/').map_or("", |(folder, _)| folder)
    }
}
