package store

import (
	"errors"
	"io"
	"io/fs"
	"os"
	"path/filepath"
	"time"
)

// The functions here work on a data folder from outside, while its server may be running. That server moves a
// record at each match's end, so they go over the folder until a pass finds nothing to do.

const (
	finishedFolder = "finished"
	maxPasses      = 20
)

var errRestless = errors.New("the records keep changing; try again")

// finishedFiles returns the finished records of a data folder by name.
func finishedFiles(dir string) (map[string]fs.FileInfo, error) {
	entries, err := os.ReadDir(filepath.Join(dir, finishedFolder))
	files := map[string]fs.FileInfo{}
	for _, entry := range entries {
		ext := filepath.Ext(entry.Name())
		if info, err := entry.Info(); err == nil && (ext == recordExt || ext == withheldExt) {
			files[entry.Name()] = info
		}
	}
	return files, err
}

func unchanged(was, is fs.FileInfo) bool {
	return was != nil && was.Size() == is.Size() && was.ModTime().Equal(is.ModTime())
}

// eachFinished calls visit for each finished record, and again for any that comes or changes meanwhile. It
// returns them as they last were.
func eachFinished(dir string, visit func(path string, info fs.FileInfo) error) (map[string]fs.FileInfo, error) {
	var visited map[string]fs.FileInfo
	for range maxPasses {
		files, err := finishedFiles(dir)
		if err != nil {
			return nil, err
		}
		settled := true
		for name, info := range files {
			if !unchanged(visited[name], info) {
				settled, err = false, errors.Join(err, absent(visit(filepath.Join(dir, finishedFolder, name), info)))
			}
		}
		if visited = files; settled || err != nil {
			return visited, err
		}
	}
	return nil, errRestless
}

// RemoveRecord deletes a finished match's record from a data folder, if it is there.
func RemoveRecord(dir string, id uint64) error {
	_, err := eachFinished(dir, func(path string, _ fs.FileInfo) error {
		if idOf(path) != id {
			return nil
		}
		return os.Remove(path)
	})
	return err
}

// CopyRecords copies the finished records of a data folder into a new one, with their ages, and returns their number.
func CopyRecords(dir, to string) (int, error) {
	if err := os.Mkdir(filepath.Join(to, finishedFolder), ownerOnlyFolder); err != nil {
		return 0, err
	}
	originals, err := eachFinished(dir, func(path string, info fs.FileInfo) error {
		return copyFile(path, filepath.Join(to, finishedFolder, info.Name()), info.ModTime())
	})
	if err != nil {
		return 0, err
	}
	copies, err := finishedFiles(to)
	for name := range copies {
		if originals[name] == nil { // it has been moved, and copied again
			err = errors.Join(err, os.Remove(filepath.Join(to, finishedFolder, name)))
		}
	}
	return len(originals), err
}

func copyFile(from, to string, modified time.Time) error {
	source, err := openShared(from, os.O_RDONLY)
	if err != nil {
		return err
	}
	defer func() { _ = source.Close() }() // it was only read
	target, err := os.OpenFile(to, os.O_WRONLY|os.O_CREATE|os.O_TRUNC, ownerOnlyFile)
	if err != nil {
		return err
	}
	_, err = io.Copy(target, source)
	return errors.Join(err, target.Sync(), target.Close(), os.Chtimes(to, modified, modified))
}
