package testserver

import (
	"context"
	"path/filepath"
	"sync"
)

var built struct {
	sync.Mutex
	paths map[string]string
}

// Build compiles fvgen or flexcdc from the checkout around the working directory, once a run, and returns its path.
func Build(ctx context.Context, program string) (string, error) {
	built.Lock()
	defer built.Unlock()
	if path, ok := built.paths[program]; ok {
		return path, nil
	}
	dir, remove, err := TempDir()
	if err != nil {
		return "", err
	}
	path := filepath.Join(dir, program)
	if err := run(ctx, "go", "build", "-buildvcs=false", "-ldflags=-w", "-o", path, "flexviews/cmd/"+program); err != nil {
		remove()
		return "", err
	}
	if built.paths == nil {
		built.paths = map[string]string{}
	}
	built.paths[program] = path
	return path, nil
}
