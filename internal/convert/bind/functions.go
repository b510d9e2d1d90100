package bind

import (
	"regexp"
	"slices"
	"strings"

	"github.com/pingcap/tidb/pkg/parser/ast"

	"flexviews/internal/convert/lex"
)

// unrepeatable functions can answer differently for the same rows.
var unrepeatable = strings.Fields(`
	AES_DECRYPT AES_ENCRYPT
	BENCHMARK CONNECTION_ID CURDATE CURRENT_DATE CURRENT_ROLE CURRENT_TIME CURRENT_TIMESTAMP CURRENT_USER CURTIME DATABASE ENCRYPT
	FOUND_ROWS GET_LOCK IS_FREE_LOCK IS_USED_LOCK LAST_INSERT_ID LASTVAL LOAD_FILE LOCALTIME LOCALTIMESTAMP NEXTVAL NOW RAND
	RANDOM_BYTES RELEASE_ALL_LOCKS RELEASE_LOCK ROW_COUNT ROWNUM SCHEMA SESSION_USER SETVAL SLEEP SYS_GUID SYSDATE SYSTEM_USER
	USER UTC_DATE UTC_TIME UTC_TIMESTAMP UUID UUID_SHORT UUID_V4 UUID_V7 VERSION`)

var (
	aggregateTypes = strings.Fields(`COUNT SUM AVG MIN MAX COUNT_DISTINCT SUM_DISTINCT AVG_DISTINCT
		STDDEV_POP STDDEV_SAMP VAR_POP VAR_SAMP BIT_AND BIT_OR BIT_XOR GROUP_CONCAT`)
	percentile = regexp.MustCompile(`^PERCENTILE_\d+$`)
)

// checkRepeatable refuses an expression whose value does not follow from its operands.
func (s scope) checkRepeatable(n ast.ExprNode, line int) {
	switch n := n.(type) {
	case *ast.FuncCallExpr:
		name := strings.ToUpper(n.FnName.O)
		if n.Schema.O == "" && (slices.Contains(unrepeatable, name) || name == "UNIX_TIMESTAMP" && len(n.Args) == 0) {
			lex.Refuse(line, name+"(), whose value can change while the tables do not,")
		}
	case *ast.MatchAgainst, *ast.DefaultExpr, *ast.ValuesExpr:
		lex.Refuse(line, strings.ToUpper(s.tokens[s.start(n)].Text)+"()")
	case ast.ParamMarkerExpr:
		lex.Fail(line, "a view cannot have the parameter ?")
	}
}

// aggregateType returns the add_expr type of an aggregate, and nothing for any other expression.
func (s scope) aggregateType(n ast.ExprNode, line int) string {
	switch n := n.(type) {
	case *ast.FuncCallExpr:
		switch name := strings.ToUpper(n.FnName.O); {
		case n.Schema.O != "":
		case name == "ST_COLLECT":
			lex.Refuse(line, name+"()")
		case percentile.MatchString(name) && len(n.Args) == 1:
			return name
		}
	case *ast.AggregateFuncExpr:
		name, construct := strings.ToUpper(n.F), strings.ToUpper(n.F)+"()"
		if n.Distinct && !slices.Contains([]string{"MIN", "MAX", "GROUP_CONCAT"}, name) {
			name, construct = name+"_DISTINCT", name+"(DISTINCT)"
		}
		if !slices.Contains(aggregateTypes, name) {
			lex.Refuse(line, construct)
		}
		return name
	}
	return ""
}
