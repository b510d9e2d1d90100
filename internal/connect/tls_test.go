package connect_test

import (
	"crypto/ecdsa"
	"crypto/elliptic"
	"crypto/rand"
	"crypto/x509"
	"crypto/x509/pkix"
	"encoding/pem"
	"fmt"
	"net"
	"path/filepath"
	"strings"
	"testing"
	"time"

	"flexviews/internal/testkit"
	"flexviews/internal/testserver"
)

type identity struct {
	certificate   *x509.Certificate
	key           *ecdsa.PrivateKey
	file, keyFile string
}

// issue makes a certificate for 127.0.0.1, or with no issuer an authority.
func issue(t *testing.T, name string, issuer *identity) *identity {
	t.Helper()
	key, err := ecdsa.GenerateKey(elliptic.P256(), rand.Reader)
	testkit.Must(t, err)
	id := &identity{key: key, certificate: &x509.Certificate{
		Subject: pkix.Name{CommonName: name}, NotBefore: time.Now().Add(-time.Hour), NotAfter: time.Now().Add(time.Hour),
		IsCA: issuer == nil, BasicConstraintsValid: true, IPAddresses: []net.IP{net.IPv4(127, 0, 0, 1)},
	}}
	if issuer == nil {
		issuer = id
	}
	der, err := x509.CreateCertificate(rand.Reader, id.certificate, issuer.certificate, &key.PublicKey, issuer.key)
	testkit.Must(t, err)
	keyDER, err := x509.MarshalPKCS8PrivateKey(key)
	testkit.Must(t, err)
	id.file = write(t, filepath.Join(t.TempDir(), name+".pem"), string(pem.EncodeToMemory(&pem.Block{Type: "CERTIFICATE", Bytes: der})))
	id.keyFile = write(t, id.file+".key", string(pem.EncodeToMemory(&pem.Block{Type: "PRIVATE KEY", Bytes: keyDER})))
	return id
}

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
	ca, stranger := issue(t, "ca", nil), issue(t, "stranger", nil)
	server, client := issue(t, "server", ca), issue(t, "client", ca)
	kit := testkit.Private(t, "--ssl-ca="+ca.file, "--ssl-cert="+server.file, "--ssl-key="+server.keyFile)
	kit.Session().Exec("CREATE USER certified@'127.0.0.1' IDENTIFIED BY 'a#b' REQUIRE X509; GRANT ALL ON *.* TO certified@'127.0.0.1'")
	certified := "user=certified password='a#b' ssl-ca=" + ca.file
	withCertificate := certified + " ssl-cert=" + client.file + " ssl-key=" + client.keyFile
	for options, want := range map[string]string{
		"":                           "is encrypted",
		"ssl-mode=disabled":          "is plain",
		"skip-ssl":                   "is plain",
		"ssl-ca=" + ca.file:          "is encrypted",
		"ssl-ca=" + stranger.file:    "unknown authority",
		"ssl-ca=" + ca.keyFile:       "holds no PEM certificate",
		"ssl-mode=VERIFY_CA":         "needs --ssl-ca",
		"ssl-verify-server-cert ssl": "unknown authority",
		"ssl-mode=REQUIRED ssl-ca=" + stranger.file:                 "is encrypted",
		"ssl-mode=VERIFY_IDENTITY ssl-ca=" + ca.file:                "is encrypted",
		"host=localhost ssl-mode=VERIFY_CA ssl-ca=" + ca.file:       "is encrypted",
		"host=localhost ssl-mode=VERIFY_IDENTITY ssl-ca=" + ca.file: "localhost",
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
