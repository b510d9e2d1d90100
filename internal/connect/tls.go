package connect

import (
	"cmp"
	"crypto/tls"
	"crypto/x509"
	"errors"
	"fmt"
	"net"
	"os"
	"strings"
)

type tlsFlags struct {
	mode, ca, cert, key string
	required            bool // by MariaDB's option ssl, which leaves the rest of the mode open
}

// secure gives an endpoint the TLS settings that --ssl-mode stands for.
func (f tlsFlags) secure(e *Endpoint) error {
	mode := strings.ToUpper(f.mode)
	switch {
	case mode != "":
	case f.ca != "":
		mode = "VERIFY_CA"
	case f.required:
		mode = "REQUIRED"
	default:
		mode = "PREFERRED"
	}
	if mode == "DISABLED" || mode == "PREFERRED" && e.Network == "unix" {
		return nil
	}
	config, err := LoadTLS(f.ca, f.cert, f.key)
	if err != nil {
		return err
	}
	switch mode {
	case "PREFERRED", "REQUIRED":
		config.InsecureSkipVerify = true
	case "VERIFY_CA":
		if f.ca == "" {
			return errors.New("--ssl-mode=VERIFY_CA needs --ssl-ca")
		}
		config.InsecureSkipVerify, config.VerifyConnection = true, verifyChain(config.RootCAs)
	case "VERIFY_IDENTITY":
		host, _, _ := net.SplitHostPort(e.Address)
		config.ServerName = cmp.Or(host, "localhost")
	default:
		return fmt.Errorf("--ssl-mode is %q; want DISABLED, PREFERRED, REQUIRED, VERIFY_CA or VERIFY_IDENTITY", f.mode)
	}
	e.tls, e.tlsOptional = config, mode == "PREFERRED"
	return nil
}

// LoadTLS reads PEM files, any of which may be left out. Without a CA file, the system's authorities are trusted.
func LoadTLS(ca, cert, key string) (*tls.Config, error) {
	config := &tls.Config{MinVersion: tls.VersionTLS12}
	if ca != "" {
		pem, err := os.ReadFile(ca)
		if err != nil {
			return nil, fmt.Errorf("reading the certificate authority: %w", err)
		}
		if config.RootCAs = x509.NewCertPool(); !config.RootCAs.AppendCertsFromPEM(pem) {
			return nil, fmt.Errorf("%s holds no PEM certificate", ca)
		}
	}
	if cert+key != "" {
		pair, err := tls.LoadX509KeyPair(cmp.Or(cert, key), cmp.Or(key, cert))
		if err != nil {
			return nil, fmt.Errorf("reading the client's certificate and key: %w", err)
		}
		config.Certificates = []tls.Certificate{pair}
	}
	return config, nil
}

// verifyChain checks who signed the server's certificate, but not the name in it.
func verifyChain(roots *x509.CertPool) func(tls.ConnectionState) error {
	return func(state tls.ConnectionState) error {
		options := x509.VerifyOptions{Roots: roots, Intermediates: x509.NewCertPool()}
		for _, certificate := range state.PeerCertificates[1:] {
			options.Intermediates.AddCert(certificate)
		}
		_, err := state.PeerCertificates[0].Verify(options)
		return err
	}
}
