package render

import (
	"fmt"
	"regexp"
	"slices"
	"strings"

	"flexviews/internal/sqltext"
)

var (
	holePattern  = regexp.MustCompile(`\$\{([^{}]+)\}`)
	markPattern  = regexp.MustCompile(`<<([a-z]+)>>`)
	leadingBreak = regexp.MustCompile(`^\n\s*`)
	lineBreak    = regexp.MustCompile(`\s*\n\s*`)
)

// fillHoles turns a statement with ${holes} into the SQL expression that builds it at run time. A hole holds any SQL
// expression, and a NULL in one makes the whole statement NULL.
func fillHoles(statement string) (string, error) {
	statement = lineBreak.ReplaceAllString(leadingBreak.ReplaceAllString(statement, ""), " ")
	var pieces []string
	for rest := statement; rest != ""; {
		literal, hole := rest, ""
		if at := holePattern.FindStringSubmatchIndex(rest); at != nil {
			literal, hole, rest = rest[:at[0]], rest[at[2]:at[3]], rest[at[1]:]
		} else {
			rest = ""
		}
		if strings.Contains(literal, "${") {
			return "", fmt.Errorf("unclosed hole in %q", statement)
		}
		if literal != "" {
			pieces = append(pieces, markedText(literal))
		}
		if hole != "" {
			pieces = append(pieces, hole)
		}
	}
	return "CONCAT(" + strings.Join(pieces, ", ") + ")", nil
}

// markedText quotes text whose <<marks>> are filled in later than its holes, when a stored statement is run. A mark is
// stored between two NULs, which no name or expression of a user can hold. Empty text is NULL.
func markedText(text string) string {
	if text == "" {
		return "NULL"
	}
	return sqltext.String(markPattern.ReplaceAllString(text, "\x00$1\x00"))
}

// fillMarks returns the SQL expression that replaces marks in a text. Marks and their SQL expressions alternate.
func fillMarks(text string, marksAndValues ...string) string {
	for pair := range slices.Chunk(marksAndValues, 2) {
		text = fmt.Sprintf("REPLACE(%s, %s, %s)", text, markedText("<<"+pair[0]+">>"), pair[1])
	}
	return text
}

// fetchOrLeave fetches a cursor's next row, or leaves a loop. Its handler sees no condition but the FETCH's own.
func fetchOrLeave(cursor, variables, loop string) string {
	return fmt.Sprintf("BEGIN DECLARE v_done BOOLEAN DEFAULT FALSE; DECLARE CONTINUE HANDLER FOR NOT FOUND SET v_done = TRUE;"+
		" FETCH %s INTO %s; IF v_done THEN LEAVE %s; END IF; END;", cursor, variables, loop)
}
