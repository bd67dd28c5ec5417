package database

import (
	"errors"
	"net/url"
	"regexp"
	"slices"
	"strings"
)

// address is wider than what can be opened, so that the password of a mistyped URL, another
// database's or a keyword string is not taken for a file's name and printed.
var address = regexp.MustCompile(`(?i)^\s*[a-z][a-z0-9+.:-]+://|^\s*(postgres(ql)?|trino):|(^|\s)password\s*=`)

// IsURL reports whether location is the address of a server, and not a file's name.
func IsURL(location string) bool { return address.MatchString(location) }

// Redact returns a URL without its passwords and tokens, and any other location as it is. Of a malformed
// URL it shows nothing, since any part may be the password.
func Redact(location string) string {
	if !IsURL(location) {
		return location
	}
	login, err := parseURL(location)
	if err != nil {
		return "database://..."
	}
	return login.public
}

// login is a URL with its secrets set apart, so that no library's message can quote them.
type login struct {
	public, password, keyPassword, token string
	parameters                           map[string]string // the public ones
}

var (
	errScheme    = errors.New("a database's URL must start with postgres://, postgresql:// or trino://")
	errMalformed = errors.New("the URL is malformed; write postgres://USER:PASSWORD@HOST:PORT/DATABASE or trino://USER:PASSWORD@HOST:PORT/CATALOG/SCHEMA, " +
		"with %40 for @, %2F for /, %3F for ?, %23 for #, %26 for & and %25 for % in a password, or give it in PGPASSWORD or TRINO_PASSWORD")
)

func parseURL(location string) (l login, err error) {
	scheme, rest, _ := strings.Cut(location, "://")
	if scheme = strings.ToLower(scheme); scheme != "postgres" && scheme != "postgresql" && scheme != Trino {
		return l, errScheme
	}
	u, err := url.Parse(location)
	// An @ after the host shows that a password has been read as a port, a path or a parameter.
	afterHost := strings.IndexAny(rest, "/?")
	if err != nil || strings.Contains(rest, "#") || afterHost >= 0 && strings.Contains(rest[afterHost:], "@") {
		return l, errMalformed
	}
	if u.User != nil {
		l.password, _ = u.User.Password()
		u.User = url.User(u.User.Username())
	}
	var kept []string
	l.parameters = map[string]string{}
	for parameter := range strings.FieldsFuncSeq(u.RawQuery, func(r rune) bool { return r == '&' }) {
		parameterText, err := url.PathUnescape(parameter)
		key, value, ok := strings.Cut(parameterText, "=")
		switch key = strings.ToLower(key); {
		case err != nil || !ok:
			return l, errMalformed
		case key == "password":
			l.password = value
		case key == "sslpassword":
			l.keyPassword = value
		case slices.Contains(tokenParameters, key):
			l.token = value
		case scheme == Trino && !slices.Contains(trinoParameters, key):
			return l, errTrinoParameter // other clients have many that hold secrets
		default:
			kept, l.parameters[key] = append(kept, parameter), value
		}
	}
	u.RawQuery = strings.Join(kept, "&")
	if u.Path == "" && u.Host == "" {
		u.Path = "/" // without it the slashes after the scheme are lost
	}
	if l.public = u.String(); strings.Contains(strings.ToLower(l.public), "password=") {
		return login{}, errMalformed
	}
	return l, nil
}
