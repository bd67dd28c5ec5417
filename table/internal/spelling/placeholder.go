package spelling

// Placeholders are what programs and people write for no value, beside the usual markers. The
// first SurePlaceholders mean nothing else; the others, such as "-", may be real categories.
var Placeholders = [...]string{
	`\N`, "<NA>", "NaT", "(null)", "<null>", "<nil>", "0000-00-00", "0000-00-00 00:00:00",
	"#DIV/0!", "#VALUE!", "#NULL!", "#NUM!", "#REF!", "#NAME?", "#SPILL!", "#CALC!",
	"-", "--", "–", "—", ".", "None", "none", "NONE", "nil", "na", "n.a.", "N.A.", "NAN", "undefined",
	"missing", "Missing", "MISSING", "unknown", "Unknown", "UNKNOWN",
}

// SurePlaceholders is how many of them are never a category.
const SurePlaceholders = 16
