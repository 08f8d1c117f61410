package library

import (
	"bytes"
	"errors"
	"slices"
	"sync/atomic"
	"testing"
	"testing/synctest"
	"time"
)

func TestAServersReplayIsFiledAcrossFailuresAndARestart(t *testing.T) {
	synctest.Test(t, func(t *testing.T) {
		shelf, data := &MemoryShelf{}, labRecord(t, 1)
		var tries atomic.Int32
		fetch := func(server string, match uint64) ([]byte, error) {
			if server != "http://host" || match != 7 {
				t.Errorf("%s is asked for match %d", server, match)
			}
			if tries.Add(1) <= 4 {
				return nil, errors.New("TypeError: Failed to fetch")
			}
			return data, nil
		}
		w := open(t, shelf, fetch)
		w.Expect("http://host", 7)
		if w.run(time.Minute); tries.Load() != 0 {
			t.Error("a match that is under way is asked for at once")
		}
		w = open(t, shelf, fetch)
		w.run(time.Minute)
		_, got, err := w.store.Read(w.expect(Replay)[0].Key)
		if must(t, err); !bytes.Equal(got, data) || w.failures != nil {
			t.Errorf("the replay is not the server's, or the player is told %v", w.failures)
		}
		if open(t, shelf, fetch).run(time.Minute); tries.Load() != 5 {
			t.Errorf("it was asked for %d times", tries.Load())
		}
	})
}

func TestADownloadThatHangsHoldsUpNothingElse(t *testing.T) {
	synctest.Test(t, func(t *testing.T) {
		w := open(t, &MemoryShelf{}, func(string, uint64) ([]byte, error) {
			<-t.Context().Done()
			return nil, t.Context().Err()
		})
		w.Want("http://host", 7)
		w.keep(skirmish(t), "")
		w.run(time.Second)
		w.expect(Autosave)
	})
}

func TestAWishKeepsItsFormatAndEndsWhenItIsMetOrOld(t *testing.T) {
	synctest.Test(t, func(t *testing.T) {
		shelf := &MemoryShelf{}
		for name, text := range map[string]string{ // a bubble's time begins in 2000
			"0000000000000007.wanted": `{"version":1,"server":"http://host","match":"7","since":"1999-12-31T00:00:00Z"}`,
			"0000000000000008.wanted": `{"version":1,"server":"http://host","match":"8","since":"1999-12-01T00:00:00Z"}`,
		} {
			must(t, shelf.Write(File{Name: name, Data: Content{[]byte(text)}}))
		}
		var asked []uint64
		open(t, shelf, func(_ string, match uint64) ([]byte, error) {
			asked = append(asked, match)
			return labRecord(t, 1), nil
		}).run(time.Minute)
		if names, _ := shelf.Names(); !slices.Equal(asked, []uint64{7}) || len(names) != 2 {
			t.Errorf("%v were asked for, and %q are left", asked, names)
		}
	})
}
