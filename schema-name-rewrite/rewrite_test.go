package schemaname

import (
	"strings"
	"testing"
)

func TestRewrite(t *testing.T) {
	// In each script, ~ marks a mention of the schema, and flexviews is anything else.
	for _, script := range []string{
		"CALL ~.refresh(~.get_id('flexviews.a', \"flexviews.b\"), 'BOTH', NULL);",
		"\uFEFFcall ~ . enable(1);\r\nSELECT * FROM ~/* flexviews.x */.mview_status\r\n",
		"-- it's flexviews.a\n# it's flexviews.b\n/* it's\nflexviews.c */ SELECT 1--~.get_id('a', 'b');\n--\nDO ~.x()",
		`SELECT 'a\'flexviews.x', 'b''flexviews.y', "\\", ~.f(), ` + "`flexviews.z`, `a``flexviews`.b",
		"SELECT my_flexviews.a, flexviews2.b, flexviews$.c, éflexviews.d, t.flexviews.e, @flexviews.f, flexviews FROM t, ~.mview",
		"GRANT EXECUTE ON ~.* TO flexviews@flexviews.example.com, `flexviews`@`flexviews`;",
		"/*!50003 CALL ~.a() */; /*M!100100 CALL ~.b()*/ /*+ flexviews.c */; SELECT 2*/* flexviews.d */3",
		"USE ~\nsource /opt/flexviews.sql\n\\. it's/flexviews.sql\n\\u ~\nDROP DATABASE IF EXISTS ~; CREATE SCHEMA ~;",
		"SHOW FULL TABLES FROM ~; SHOW COLUMNS FROM flexviews; SHOW COLUMNS FROM mview IN ~\\G USE ~",
		"DELIMITER $$\nUSE ~$$\nCREATE PROCEDURE p() BEGIN CALL ~.a(); END$$CALL ~.b()$$\ndelimiter ;\nCALL ~.c();",
		"SELECT flexviews.id, ~.get_id(flexviews.s, 'n'), ~.mview.mview_id FROM app.flexviews JOIN ~.mview ON flexviews.id = 1; DO ~.x",
		"UPDATE app.t AS flexviews SET flexviews.a = 1; CREATE TABLE flexviews (a INT); SELECT 'caf\xe9', ~.f()",
		"",
	} {
		for _, spelling := range []string{"flexviews", "`flexviews`", "FlexViews"} {
			input, want := strings.ReplaceAll(script, "~", spelling), strings.ReplaceAll(script, "~", "`mv``meta`")
			if got, err := Rewrite(input, "mv`meta"); got != want || err != nil {
				t.Errorf("%s\n got %s (%v)\nwant %s", input, got, err, want)
			}
		}
	}
}

func TestRewriteRefusesWhatItCannotRead(t *testing.T) {
	for script, want := range map[string]string{
		"SELECT 1;\nSELECT 'a;\nCALL flexviews.x();": "line 2: the ' that opens here is not closed",
		"\n\n/* CALL flexviews.x();":                 "line 3: the /* that opens",
		"-- a\rCALL flexviews.x();\r":                "CR alone",
		"\xff\xfeC\x00A\x00":                         "UTF-16",
	} {
		if _, err := Rewrite(script, "mv"); err == nil || !strings.Contains(err.Error(), want) {
			t.Errorf("%q: got the error %v, want %q", script, err, want)
		}
	}
}

func TestParseRefusesIllegalNames(t *testing.T) {
	for _, name := range []string{"", "a ", "a\x00", "\xff", "🌲", strings.Repeat("a", 65), "MySQL", "#mysql50#a"} {
		if _, err := Parse(name); err == nil {
			t.Errorf("%q was accepted", name)
		}
	}
}
