package connect_test

import (
	"fmt"
	"strings"
	"testing"

	"flexviews/internal/testkit"
	"flexviews/internal/testserver"
)

// transport logs in, and returns "TLS", "plain" or the error. The binlog's connection must be of the same kind.
func transport(t *testing.T, server *testserver.Server, options string) string {
	t.Helper()
	endpoints, err := resolve(t, optionFile(t, fmt.Sprintf("[client]\nhost=127.0.0.1\nport=%d\nuser=root\n%s", server.Port, strings.ReplaceAll(options, " ", "\n"))))
	if err != nil {
		return err.Error()
	}
	db, endpoint, err := endpoints.Open(t.Context())
	if err != nil {
		return err.Error()
	}
	defer db.Close()
	var name, cipher string
	testkit.Must(t, db.QueryRowContext(t.Context(), "SHOW SESSION STATUS LIKE 'Ssl_cipher'").Scan(&name, &cipher))
	binlog, err := endpoint.BinlogTLS(t.Context(), db)
	testkit.Must(t, err)
	switch {
	case (binlog == nil) != (cipher == ""):
		return "the binlog's connection differs"
	case cipher == "":
		return "is plain"
	}
	return "is encrypted"
}

func TestTLSModes(t *testing.T) {
	ca, stranger := testkit.Certify(t, "ca", nil), testkit.Certify(t, "stranger", nil)
	server, client := testkit.Certify(t, "server", ca), testkit.Certify(t, "client", ca)
	kit := testkit.Private(t, "--ssl-ca="+ca.File, "--ssl-cert="+server.File, "--ssl-key="+server.KeyFile)
	kit.Session().Exec("CREATE USER certified@'127.0.0.1' IDENTIFIED BY 'a#b' REQUIRE X509; GRANT ALL ON *.* TO certified@'127.0.0.1'")
	certified := "user=certified password='a#b' ssl-ca=" + ca.File
	withCertificate := certified + " ssl-cert=" + client.File + " ssl-key=" + client.KeyFile
	for options, want := range map[string]string{
		"":                           "is encrypted",
		"ssl-mode=disabled":          "is plain",
		"skip-ssl":                   "is plain",
		"ssl-ca=" + ca.File:          "is encrypted",
		"ssl-ca=" + stranger.File:    "unknown authority",
		"ssl-ca=" + ca.KeyFile:       "holds no PEM certificate",
		"ssl-mode=VERIFY_CA":         "needs --ssl-ca",
		"ssl-verify-server-cert ssl": "unknown authority",
		"ssl-mode=REQUIRED ssl-ca=" + stranger.File:                 "is encrypted",
		"ssl-mode=VERIFY_IDENTITY ssl-ca=" + ca.File:                "is encrypted",
		"host=localhost ssl-mode=VERIFY_CA ssl-ca=" + ca.File:       "is encrypted",
		"host=localhost ssl-mode=VERIFY_IDENTITY ssl-ca=" + ca.File: "localhost",
		"host=localhost socket=" + kit.Server.Socket:                "is plain",
		certified:       "Access denied",
		withCertificate: "is encrypted",
	} {
		if got := transport(t, kit.Server, options); !strings.Contains(got, want) {
			t.Errorf("%s: got %q, want %q", options, got, want)
		}
	}

	t.Run("on every connection of flexcdc", func(t *testing.T) {
		kit := kit.For(t)
		kit.Install("flexviews")
		testkit.Start(t, "flexcdc", "--host="+kit.Server.Address(), optionFile(t, "[flexcdc]\n"+strings.ReplaceAll(withCertificate, " ", "\n")))
		s := kit.Session()
		s.Await("1", "SELECT COUNT(*) FROM information_schema.processlist WHERE user = 'certified' AND command LIKE 'Binlog Dump%'")
		s.Exec("CALL flexviews.current_uow(@uow)")
	})
}

func TestAServerWithoutTLS(t *testing.T) {
	off := "--tls-version="
	if testkit.MariaDB() {
		off = "--skip-ssl"
	}
	server := testkit.Private(t, off).Server
	down, err := testserver.FreePort()
	testkit.Must(t, err)
	for options, want := range map[string]string{
		"":                  "is plain",
		"ssl-mode=REQUIRED": "does not support TLS",
		"ssl":               "does not support TLS",
		fmt.Sprintf("host=127.0.0.1:%d,127.0.0.1", down): "is plain",
	} {
		if got := transport(t, server, options); !strings.Contains(got, want) {
			t.Errorf("%s: got %q, want %q", options, got, want)
		}
	}
}
