package testserver

import (
	"errors"
	"math/rand/v2"
	"net"
	"strconv"
)

// FreePort returns a loopback port that nothing listens on. It lies below the ports that systems give to outgoing
// connections, so none of those takes it while its server is down.
func FreePort() (int, error) {
	const first, count, tries = 12000, 20000, 100
	for range tries {
		port := first + rand.IntN(count)
		if listener, err := net.Listen("tcp", "127.0.0.1:"+strconv.Itoa(port)); err == nil {
			return port, listener.Close()
		}
	}
	return 0, errors.New("found no free port on 127.0.0.1")
}
