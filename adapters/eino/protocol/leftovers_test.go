package protocol

import (
	"io"
	"net/http"
	"net/http/httptest"
	"strings"
	"testing"
	"time"
)

func TestAGoroutineIsWorkFromItsCommandsEndToItsOwn(t *testing.T) {
	var left leftovers
	started, release := make(chan struct{}), make(chan struct{})
	left.during(1, func() {
		go func() { close(started); <-release }()
		<-started
		if running := left.list(); running != nil {
			t.Errorf("an unanswered command has left %v", running)
		}
	})
	if running := left.after(0); len(running) != 1 || !strings.Contains(running[0], t.Name()) {
		t.Errorf("the waiting goroutine is reported as %v", running)
	}
	close(release)
	if running := left.after(time.Minute); running != nil {
		t.Errorf("%v has not ended", running)
	}
}

func TestAConnectionThatIsKeptAliveIsNoWork(t *testing.T) {
	server := httptest.NewServer(http.NotFoundHandler())
	defer server.Close()
	var left leftovers
	left.during(1, func() {
		response, err := server.Client().Get(server.URL)
		if err != nil {
			t.Fatal(err)
		}
		io.Copy(io.Discard, response.Body)
		response.Body.Close()
	})
	if running := left.after(10 * time.Second); running != nil {
		t.Errorf("%v counts as work", running)
	}
}
