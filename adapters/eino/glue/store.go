package glue

import (
	"context"
	"encoding/json"
	"errors"
	"io/fs"
	"net/url"
	"os"
	"path/filepath"
	"sync"

	"github.com/cloudwego/eino/adk"

	"hitlbench/adapters/eino/protocol"
)

// fileStore keeps one file for each id. Eino defines the store's interface, and ships no store.
type fileStore struct {
	directory string
	suffix    string
}

var _ interface {
	adk.CheckPointStore
	adk.CheckPointDeleter
} = fileStore{}

func (f fileStore) Get(_ context.Context, id string) ([]byte, bool, error) {
	data, err := os.ReadFile(f.path(id))
	if errors.Is(err, fs.ErrNotExist) {
		return nil, false, nil
	}
	return data, err == nil, err
}

// Set replaces the file in one step, so that a kill never leaves half of it.
func (f fileStore) Set(_ context.Context, id string, data []byte) error {
	draft, err := os.CreateTemp(f.directory, "draft-")
	if err != nil {
		return err
	}
	_, err = draft.Write(data)
	if err := errors.Join(err, draft.Close()); err != nil {
		return errors.Join(err, os.Remove(draft.Name()))
	}
	return os.Rename(draft.Name(), f.path(id))
}

func (f fileStore) Delete(_ context.Context, id string) error {
	if err := os.Remove(f.path(id)); !errors.Is(err, fs.ErrNotExist) {
		return err
	}
	return nil
}

func (f fileStore) path(id string) string {
	return filepath.Join(f.directory, url.PathEscape(id)+f.suffix)
}

// session is what a runner does not keep: the conversation, and the interrupts that it reported.
type session struct {
	Messages []adk.Message
	Open     []protocol.Request
}

type sessions struct {
	files    fileStore
	updating sync.Mutex
}

func (s *sessions) load(ctx context.Context, thread string) (saved session, err error) {
	data, found, err := s.files.Get(ctx, thread)
	if found {
		err = json.Unmarshal(data, &saved)
	}
	return saved, err
}

func (s *sessions) update(ctx context.Context, thread string, change func(*session)) (session, error) {
	s.updating.Lock()
	defer s.updating.Unlock()
	saved, err := s.load(ctx, thread)
	if err != nil {
		return saved, err
	}
	change(&saved)
	data, err := json.Marshal(saved)
	if err != nil {
		return saved, err
	}
	return saved, s.files.Set(ctx, thread, data)
}
