// Package conventions holds the tests that keep the whole module to its
// architecture: the direction of imports, and the purity of the deterministic code.
package conventions
