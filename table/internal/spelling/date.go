package spelling

import (
	"math"
	"strings"
	"time"
)

// Readings are the meanings of a date, in seconds since 1970 UTC. They differ only for a date
// such as 01/02/2024, and one that does not exist is NaN.
type Readings struct{ DayFirst, MonthFirst float64 }

// Date reads a date, with an optional time and zone, from trimmed text. Without a zone it is UTC.
func Date(text string) (Readings, bool) {
	s := scanner{rest: text}
	s.weekday()
	year, month, day, swappable := s.date()
	if s.failed {
		return Readings{}, false
	}
	clock, nanos := s.clock()
	clock -= s.zone()
	if s.failed || s.rest != "" {
		return Readings{}, false
	}
	r := Readings{DayFirst: instant(year, month, day, clock, nanos)}
	r.MonthFirst = r.DayFirst
	if swappable {
		r.MonthFirst = instant(year, day, month, clock, nanos)
	}
	return r, !math.IsNaN(r.DayFirst) || !math.IsNaN(r.MonthFirst)
}

// CompactDate reads YYYYMMDD or YYMMDD, with an optional time and zone. Kept as a number, the
// latter may have lost its leading zeros, or gained a fraction of zero.
func CompactDate(text string) (float64, bool) {
	s := scanner{rest: strings.TrimSuffix(text, ".0")}
	digits := s.digitsAhead()
	date := s.number(3, 8)
	year := date / 10000
	if digits < 8 {
		s.require(digits <= 6)
		year = fullYear(year)
	}
	clock, nanos := s.clock()
	seconds := instant(year, date/100%100, date%100, clock-s.zone(), nanos)
	return seconds, !s.failed && s.rest == "" && !math.IsNaN(seconds)
}

// Seconds returns the seconds from 1970 UTC to t, to the microsecond, which a float64 keeps
// for the years around ours.
func Seconds(t time.Time) float64 {
	return float64(t.Unix()) + float64(t.Nanosecond()/1e3)/1e6
}

func instant(year, month, day, clock, nanos int) float64 {
	midnight := time.Date(year, time.Month(month), day, 0, 0, 0, 0, time.UTC)
	if month < 1 || month > 12 || day < 1 || day > 28 && midnight.Day() != day {
		return math.NaN()
	}
	return Seconds(time.Unix(midnight.Unix()+int64(clock), int64(nanos)))
}

// scanner remembers a failure, so that a form reads as a plain list of its parts.
type scanner struct {
	rest   string
	failed bool
}

func (s *scanner) require(ok bool) { s.failed = s.failed || !ok }

func (s *scanner) skip(word string) bool {
	ok := len(s.rest) >= len(word) && strings.EqualFold(s.rest[:len(word)], word)
	if ok {
		s.rest = s.rest[len(word):]
	}
	return ok
}

// oneOf takes the next byte if it is in set, and else returns zero.
func (s *scanner) oneOf(set string) byte {
	for i := 0; i < len(set) && s.rest != ""; i++ {
		if s.rest[0] == set[i] {
			s.rest = s.rest[1:]
			return set[i]
		}
	}
	return 0
}

func (s *scanner) digitsAhead() int {
	digits, _ := CutDigits(s.rest)
	return len(digits)
}

func (s *scanner) number(fewest, most int) int {
	value, n := 0, 0
	for ; n < most && n < len(s.rest) && s.rest[n]-'0' <= 9; n++ {
		value = value*10 + int(s.rest[n]-'0')
	}
	s.require(n >= fewest)
	s.rest = s.rest[n:]
	return value
}

func (s *scanner) date() (year, month, day int, swappable bool) {
	switch s.digitsAhead() {
	case 0: // Jan 2, 2024
		if month = s.monthName(); s.failed {
			return 0, 0, 0, false
		}
		s.require(s.oneOf(" -") != 0)
		day = s.number(1, 2)
		s.oneOf(",")
		s.require(s.oneOf(" -") != 0)
		return s.year(false), month, day, false
	case 4: // 2024-01-02
		year = s.number(4, 4)
		mark := s.oneOf("-/.")
		month = s.number(1, 2)
		s.require(mark != 0 && s.oneOf("-/.") == mark)
		return year, month, s.number(1, 2), false
	}
	day = s.number(1, 2)
	mark := s.oneOf("-/. ")
	if swappable = s.digitsAhead() > 0; swappable { // 02/01/2024
		month = s.number(1, 2)
		s.require(mark != ' ')
	} else { // 2 Jan 2024
		month = s.monthName()
	}
	s.require(mark != 0 && s.oneOf("-/. ") == mark)
	// 1.2.10 and 10-12-14 are more often versions and codes than dates.
	return s.year(!swappable || mark == '/'), month, day, swappable
}

// weekday passes over the name of a day, as in Tue, 2 Jan 2024.
func (s *scanner) weekday() {
	for day := time.Sunday; day <= time.Saturday && s.rest != ""; day++ {
		if name := day.String(); s.rest[0]|0x20 == name[0]|0x20 && (s.skip(name) || s.skip(name[:3])) {
			s.oneOf(",")
			s.require(s.oneOf(" ") != 0)
			return
		}
	}
}

func (s *scanner) monthName() int {
	for month := time.January; month <= time.December && s.rest != ""; month++ {
		if name := month.String(); s.rest[0]|0x20 == name[0]|0x20 && (s.skip(name) || s.skip(name[:3])) {
			return int(month)
		}
	}
	s.failed = true
	return 0
}

func (s *scanner) year(mayBeShort bool) int {
	if !mayBeShort || s.digitsAhead() != 2 {
		return s.number(4, 4)
	}
	return fullYear(s.number(2, 2))
}

// fullYear takes two digits as 1969 to 2068, as POSIX does.
func fullYear(short int) int { return 1969 + (short+31)%100 }

func (s *scanner) clock() (seconds, nanos int) {
	if s.rest == "" {
		return 0, 0
	}
	s.oneOf(",")
	s.require(s.oneOf("T ") != 0)
	hour := s.number(1, 2)
	s.require(s.oneOf(":") != 0)
	minute, second := s.number(2, 2), 0
	if s.oneOf(":") != 0 {
		second = s.number(2, 2)
		if s.oneOf(".,") != 0 {
			digits := s.digitsAhead()
			nanos = s.number(1, 9) * int(math.Pow10(max(9-digits, 0)))
		}
	}
	s.oneOf(" ")
	if afternoon := s.skip("PM"); afternoon || s.skip("AM") {
		s.require(hour >= 1 && hour <= 12)
		if hour %= 12; afternoon {
			hour += 12
		}
		s.oneOf(" ")
	}
	s.require(hour < 24 && minute < 60 && second < 60)
	return hour*3600 + minute*60 + second, nanos
}

// zone returns the seconds east of UTC.
func (s *scanner) zone() int {
	if s.rest == "" || s.skip("Z") || s.skip("UTC") || s.skip("GMT") {
		return 0
	}
	sign := s.oneOf("+-")
	hours, minutes := s.number(2, 2), 0
	if s.rest != "" {
		s.oneOf(":")
		minutes = s.number(2, 2)
	}
	if s.oneOf(" ") != 0 { // the zone's name, as in +0100 CET, adds nothing
		s.rest = strings.TrimLeft(s.rest, "ABCDEFGHIJKLMNOPQRSTUVWXYZ")
	}
	s.require(sign != 0 && hours < 24 && minutes < 60)
	if sign == '-' {
		return -(hours*3600 + minutes*60)
	}
	return hours*3600 + minutes*60
}
