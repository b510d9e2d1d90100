package bindings

import (
	"fmt"
	"regexp"
	"slices"
	"strings"

	"github.com/dave/jennifer/jen"

	"flexviews/internal/render"
	"flexviews/internal/sqltext"
)

// What a signature cannot say is read from the routine's header by these conventions.
const leavesID = "LAST_INSERT_ID()" // in the description

var (
	returnsRows = regexp.MustCompile(`^Returns |result set`) // in a procedure's description
	acceptsNull = regexp.MustCompile(`uow|join|value`)       // in a parameter's name
	typeWord    = regexp.MustCompile(`^\w+`)
)

// methodName gives the plain name to the function where a procedure shares it.
func methodName(r render.Routine, all []render.Routine) string {
	if r.Kind == "PROCEDURE" && slices.ContainsFunc(all, func(other render.Routine) bool { return other.Name == r.Name && other.Kind != r.Kind }) {
		return "Call" + exported(r.Name)
	}
	return exported(r.Name)
}

// signature collects a method's parameters and results, and how each reaches the server.
type signature struct {
	variables             names
	params, results       []jen.Code
	args, targets, values []jen.Code
	holes, fetched        []string
}

func (s *signature) addArgument(p render.Parameter) {
	name, typ := s.variables.claim(local(p.Name)), parameterType(p.Type)
	if acceptsNull.MatchString(p.Name) {
		typ = nullable(typ)
	}
	s.params, s.args, s.holes = append(s.params, jen.Id(name).Add(typ)), append(s.args, jen.Id(name)), append(s.holes, "?")
}

// addResult returns the address of a new result.
func (s *signature) addResult(name string, typ jen.Code) jen.Code {
	name = s.variables.claim(name)
	s.results, s.values = append(s.results, jen.Id(name).Add(typ)), append(s.values, jen.Id(name))
	return jen.Op("&").Id(name)
}

func (s *signature) addFetched(expression, name string, typ jen.Code) {
	s.fetched, s.targets = append(s.fetched, expression), append(s.targets, s.addResult(name, typ))
}

func method(name string, r render.Routine) jen.Code {
	s := signature{variables: names{"c": true, "ctx": true, "err": true}, params: []jen.Code{jen.Id("ctx").Qual("context", "Context")}}
	for _, p := range r.Parameters {
		if p.Mode == "" || p.Mode == "IN" {
			s.addArgument(p)
			continue
		}
		s.holes = append(s.holes, "@fv$"+p.Name)
		s.addFetched("@fv$"+p.Name, local(p.Name), nullable(parameterType(p.Type)))
	}
	call := jen.Dict{
		jen.Id("routine"): jen.Lit(sqltext.Name(r.Name) + "(" + strings.Join(s.holes, ", ") + ")"),
		jen.Id("args"):    jen.Index().Any().Values(s.args...),
	}
	verb, description := "CALL", strings.Join(strings.Fields(r.Description), " ")
	switch {
	case r.Kind == "FUNCTION":
		verb, s.targets = "SELECT", append(s.targets, s.addResult("result", nullable(parameterType(r.Returns))))
	case strings.Contains(description, leavesID):
		s.addFetched(leavesID, "newID", jen.Int64())
	case returnsRows.MatchString(description):
		call[jen.Id("sets")] = s.addResult("sets", jen.Index().Id("ResultSet"))
	}
	call[jen.Id("verb")] = jen.Lit(verb)
	if len(s.fetched) > 0 {
		call[jen.Id("then")] = jen.Lit("SELECT " + strings.Join(s.fetched, ", "))
	}
	if len(s.targets) > 0 {
		call[jen.Id("into")] = jen.Index().Any().Values(s.targets...)
	}
	return comment(fmt.Sprintf("%s calls the %s %s.\n\n%s", name, strings.ToLower(r.Kind), r.Name, r.Description)).
		Func().Params(jen.Id("c").Id("Client")).Id(name).Params(s.params...).Params(append(s.results, jen.Err().Error())...).
		Block(
			jen.Err().Op("=").Id("c").Dot("invoke").Call(jen.Id("ctx"), jen.Id("invocation").Values(call)),
			jen.Return(append(s.values, jen.Err())...),
		)
}

func parameterType(declared string) *jen.Statement {
	return goType(typeWord.FindString(strings.ToLower(declared)), false)
}

// goType gives the Go type that holds every value of an SQL type. DECIMAL is a string, so it stays exact.
func goType(sqlType string, unsigned bool) *jen.Statement {
	switch sqlType {
	case "boolean":
		return jen.Bool()
	case "tinyint", "smallint", "mediumint", "int", "bigint", "year":
		if unsigned && sqlType == "bigint" {
			return jen.Uint64()
		}
		return jen.Int64()
	case "float":
		return jen.Float32()
	case "double":
		return jen.Float64()
	case "date", "datetime", "timestamp":
		return jen.Qual("time", "Time")
	case "bit", "binary", "varbinary", "tinyblob", "blob", "mediumblob", "longblob", "vector", "geometry", "point", "linestring",
		"polygon", "multipoint", "multilinestring", "multipolygon", "geometrycollection", "geomcollection":
		return jen.Index().Byte()
	}
	return jen.String()
}
