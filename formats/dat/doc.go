// Package dat reads and writes the container of Asheron's Call's data files.
//
// A dat is a small file system: chains of equal blocks, and a B-tree that finds each record's chain by id. This
// package deals in bytes; package record gives them meaning. docs/internals/dat-format.md describes the layout.
//
// A [File] is memory-mapped, builds no index and may be used from many goroutines. A [Set] is the four files of an
// install. A [Writer] makes a new file.
package dat
