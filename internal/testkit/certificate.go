package testkit

import (
	"crypto/ecdsa"
	"crypto/elliptic"
	"crypto/rand"
	"crypto/x509"
	"crypto/x509/pkix"
	"encoding/pem"
	"net"
	"os"
	"path/filepath"
	"testing"
	"time"
)

// Certificate is a certificate and its key, as PEM files.
type Certificate struct {
	File, KeyFile string

	template *x509.Certificate
	key      *ecdsa.PrivateKey
}

// Certify makes a certificate for 127.0.0.1, or with no issuer an authority.
func Certify(t testing.TB, name string, issuer *Certificate) *Certificate {
	t.Helper()
	key, err := ecdsa.GenerateKey(elliptic.P256(), rand.Reader)
	Must(t, err)
	path := filepath.Join(t.TempDir(), name)
	c := &Certificate{File: path + ".pem", KeyFile: path + ".key", key: key, template: &x509.Certificate{
		Subject: pkix.Name{CommonName: name}, NotBefore: time.Now().Add(-time.Hour), NotAfter: time.Now().Add(time.Hour),
		IsCA: issuer == nil, BasicConstraintsValid: true, IPAddresses: []net.IP{net.IPv4(127, 0, 0, 1)},
	}}
	if issuer == nil {
		issuer = c
	}
	signed, err := x509.CreateCertificate(rand.Reader, c.template, issuer.template, &key.PublicKey, issuer.key)
	Must(t, err)
	secret, err := x509.MarshalPKCS8PrivateKey(key)
	Must(t, err)
	Must(t, os.WriteFile(c.File, pem.EncodeToMemory(&pem.Block{Type: "CERTIFICATE", Bytes: signed}), 0o600))
	Must(t, os.WriteFile(c.KeyFile, pem.EncodeToMemory(&pem.Block{Type: "PRIVATE KEY", Bytes: secret}), 0o600))
	return c
}
