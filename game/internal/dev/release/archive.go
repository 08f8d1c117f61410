package main

import (
	"archive/tar"
	"archive/zip"
	"bytes"
	"compress/gzip"
	"errors"
	"io/fs"
	"maps"
	"slices"
	"time"
)

// contents is an archive's files, by their paths.
type contents map[string]file

type file struct {
	data []byte
	mode fs.FileMode
}

// add takes in files, and whole folders.
func (c contents) add(from fs.FS, mode fs.FileMode, roots ...string) error {
	for _, root := range roots {
		err := fs.WalkDir(from, root, func(path string, entry fs.DirEntry, err error) error {
			if err != nil || entry.IsDir() {
				return err
			}
			data, err := fs.ReadFile(from, path)
			c[path] = file{data, mode}
			return err
		})
		if err != nil {
			return err
		}
	}
	return nil
}

func (c contents) zip(folder string, date time.Time) ([]byte, error) {
	var archive bytes.Buffer
	w := zip.NewWriter(&archive)
	for _, path := range slices.Sorted(maps.Keys(c)) {
		header := &zip.FileHeader{Name: folder + "/" + path, Method: zip.Deflate, Modified: date}
		header.SetMode(c[path].mode)
		entry, err := w.CreateHeader(header)
		if err != nil {
			return nil, err
		}
		if _, err := entry.Write(c[path].data); err != nil {
			return nil, err
		}
	}
	err := w.Close()
	return archive.Bytes(), err
}

func (c contents) tarball(folder string, date time.Time) ([]byte, error) {
	var archive bytes.Buffer
	packer := gzip.NewWriter(&archive)
	w := tar.NewWriter(packer)
	for _, path := range slices.Sorted(maps.Keys(c)) {
		f := c[path]
		if err := w.WriteHeader(&tar.Header{Name: folder + "/" + path, Mode: int64(f.mode), Size: int64(len(f.data)), ModTime: date}); err != nil {
			return nil, err
		}
		if _, err := w.Write(f.data); err != nil {
			return nil, err
		}
	}
	err := errors.Join(w.Close(), packer.Close())
	return archive.Bytes(), err
}
