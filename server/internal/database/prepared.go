//go:build !js

package database

import (
	"context"
	"database/sql/driver"
	"errors"
	"sync"

	"modernc.org/sqlite"
)

// maxPrepared is how many statements a connection keeps. Beyond it, it starts afresh.
const maxPrepared = 256

// preparing opens connections to an SQLite database that keep their statements, as those to PostgreSQL do. To parse
// a short query takes several times as long as to run it.
type preparing struct {
	name   string
	open   int        // connections
	closed *sync.Cond // guards open, and tells when it falls
}

func newPreparing(name string) *preparing {
	return &preparing{name: name, closed: sync.NewCond(new(sync.Mutex))}
}

func (p *preparing) count(change int) {
	p.closed.L.Lock()
	defer p.closed.L.Unlock()
	p.open += change
	p.closed.Broadcast()
}

// Close ends a pool's Close, and waits until its connections have let go of the files. That of a cancelled
// transaction is closed in the background, and would otherwise write to them afterwards.
func (p *preparing) Close() error {
	p.closed.L.Lock()
	defer p.closed.L.Unlock()
	for p.open > 0 {
		p.closed.Wait()
	}
	return nil
}

func (*preparing) Driver() driver.Driver { return &sqlite.Driver{} }

func (p *preparing) Connect(context.Context) (driver.Conn, error) {
	p.count(1)
	conn, err := p.Driver().Open(p.name)
	if err != nil {
		p.count(-1)
		return nil, err
	}
	return &preparedConn{conn.(sqliteConn), p, map[string]statement{}}, nil
}

type sqliteConn interface {
	driver.Conn
	driver.ConnBeginTx
	driver.ConnPrepareContext
	driver.SessionResetter
	driver.Validator
}

type statement interface {
	driver.Stmt
	driver.StmtExecContext
	driver.StmtQueryContext
}

// preparedConn relies on each query's rows being closed before the next query, which a Tx sees to.
type preparedConn struct {
	sqliteConn
	from       *preparing
	statements map[string]statement // by query
}

func (c *preparedConn) prepared(ctx context.Context, query string) (statement, error) {
	if s, ok := c.statements[query]; ok {
		return s, nil
	}
	if len(c.statements) == maxPrepared {
		if err := c.forget(); err != nil {
			return nil, err
		}
	}
	s, err := c.PrepareContext(ctx, query)
	if err != nil {
		return nil, err
	}
	c.statements[query] = s.(statement)
	return c.statements[query], nil
}

func (c *preparedConn) forget() (err error) {
	for _, s := range c.statements {
		err = errors.Join(err, s.Close())
	}
	clear(c.statements)
	return err
}

func (c *preparedConn) ExecContext(ctx context.Context, query string, args []driver.NamedValue) (driver.Result, error) {
	s, err := c.prepared(ctx, query)
	if err != nil {
		return nil, err
	}
	return s.ExecContext(ctx, args)
}

func (c *preparedConn) QueryContext(ctx context.Context, query string, args []driver.NamedValue) (driver.Rows, error) {
	s, err := c.prepared(ctx, query)
	if err != nil {
		return nil, err
	}
	return s.QueryContext(ctx, args)
}

func (c *preparedConn) Close() error {
	defer c.from.count(-1)
	return errors.Join(c.forget(), c.sqliteConn.Close())
}
