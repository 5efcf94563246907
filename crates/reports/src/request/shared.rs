//! The options that several requests have, each declared once.
//!
//! They cannot be a struct within each request, since serde does not flatten a struct while it refuses unknown keys.

/// Declares a request. Its head is its doc comment, its name in the schemas and its name. Then come its fields in order:
/// its own in braces, and shared ones by name. The last is the time limit, with a doc comment of its own.
macro_rules! request {
    ($head:tt { $($fields:tt)* } { $($own:tt)* } $($rest:tt)*) => {
        request!($head { $($fields)* $($own)* } $($rest)*);
    };
    ($head:tt { $($fields:tt)* } puzzle $($rest:tt)*) => {
        request!($head { $($fields)*
            /// Which position to take from a text that holds several, counting from 1.
            #[schemars(range(min = 1))]
            #[cfg_attr(feature = "clap", arg(long, value_name = "N", requires = "position"))]
            pub puzzle: Option<usize>,
        } $($rest)*);
    };
    ($head:tt { $($fields:tt)* } rules $($rest:tt)*) => {
        request!($head { $($fields)*
            /// Add these rules, with commas between: `x`, `windoku`, `disjoint`, `anti-knight`, `anti-king` or `non-consecutive`. `no-sums` leaves out a killer's derived sums.
            #[serde(default, deserialize_with = "texts")]
            #[schemars(with = "Texts")]
            #[cfg_attr(feature = "clap", arg(long, value_name = "LIST"))]
            pub rules: Vec<String>,
        } $($rest)*);
    };
    ($head:tt { $($fields:tt)* } virtuals $($rest:tt)*) => {
        request!($head { $($fields)*
            /// Also use virtual truths of these kinds: `uniqueness`, `guardians`, `tridagons`.
            #[serde(default, rename = "virtual", deserialize_with = "texts")]
            #[schemars(with = "Texts")]
            #[cfg_attr(feature = "clap", arg(long = "virtual", value_name = "KINDS"))]
            #[cfg_attr(feature = "clap", arg(value_delimiter = ','))]
            #[cfg_attr(feature = "clap", arg(value_parser = options::names::<truthlink_search::VirtualKind>()))]
            pub virtuals: Vec<String>,
        } $($rest)*);
    };
    ($head:tt { $($fields:tt)* } techniques $($rest:tt)*) => {
        request!($head { $($fields)*
            /// Allow only these techniques, with commas between. Each is an id such as `xy-wing`; a group, which is `singles`, `basics`, `uniqueness` or `all`; `..ID` for the ladder up to that id; or `no-` and one of those, to take it out.
            #[serde(default, deserialize_with = "texts")]
            #[schemars(with = "Texts")]
            #[cfg_attr(feature = "clap", arg(long, value_name = "LIST"))]
            pub techniques: Vec<String>,
        } $($rest)*);
    };
    ($head:tt { $($fields:tt)* } after $($rest:tt)*) => {
        request!($head { $($fields)*
            /// First apply these techniques.
            #[schemars(with = "Option<NameOf<Techniques>>")]
            #[cfg_attr(feature = "clap", arg(long, value_name = "TECHNIQUES"))]
            #[cfg_attr(feature = "clap", arg(value_parser = options::names::<Techniques>()))]
            pub after: Option<String>,
        } $($rest)*);
    };
    ($head:tt { $($fields:tt)* } telling $($rest:tt)*) => {
        request!($head { $($fields)*
            /// Argue each logic as a solver would: in cells, rows and digits.
            #[serde(default)]
            #[cfg_attr(feature = "clap", arg(long))]
            pub in_words: bool,
            /// Say why each elimination follows: by the rank theorem, or case by case on the triplets.
            #[serde(default)]
            #[cfg_attr(feature = "clap", arg(long))]
            pub explain: bool,
            /// Explain, and give every case of a long proof.
            #[serde(default)]
            #[cfg_attr(feature = "clap", arg(long))]
            pub all_cases: bool,
            /// Write each logic in this notation.
            #[schemars(with = "Option<NameOf<Notation>>")]
            #[cfg_attr(feature = "clap", arg(long, value_parser = options::names::<Notation>()))]
            pub notation: Option<String>,
            /// Write a whole post in this markup: the lettered grid, and the logic in Eureka unless a notation is given.
            #[schemars(with = "Option<NameOf<Markup>>")]
            #[cfg_attr(feature = "clap", arg(long, value_name = "MARKUP"))]
            #[cfg_attr(feature = "clap", arg(value_parser = options::names::<Markup>()))]
            #[cfg_attr(feature = "clap", arg(num_args = 0..=1, default_missing_value = "bbcode"))]
            pub post: Option<String>,
        } $($rest)*);
    };
    ($head:tt { $($fields:tt)* } threads $($rest:tt)*) => {
        request!($head { $($fields)*
            /// Use at most so many threads, and not one a core. The result is the same.
            #[schemars(range(min = 1, max = 1024))]
            #[cfg_attr(feature = "clap", arg(long, value_name = "N"))]
            pub threads: Option<usize>,
        } $($rest)*);
    };
    (($(#[$doc:meta])* $schema:literal $name:ident) { $($fields:tt)* } $(#[$limit:meta])* time_limit) => {
        $(#[$doc])*
        #[derive(Clone, Debug, Default, serde::Deserialize, schemars::JsonSchema)]
        #[serde(deny_unknown_fields)]
        #[schemars(rename = $schema)]
        #[cfg_attr(feature = "clap", derive(clap::Args), group(skip))]
        #[non_exhaustive]
        pub struct $name {
            $($fields)*
            $(#[$limit])*
            #[schemars(range(min = 0))]
            #[cfg_attr(feature = "clap", arg(long, value_name = "SECONDS"))]
            #[cfg_attr(feature = "clap", arg(allow_negative_numbers = true))]
            pub time_limit: Option<f64>,
        }
    };
}

pub(super) use request;
