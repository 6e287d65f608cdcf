// Package compat holds the tests of the two promises: programs written against a release keep working, and what users
// stored with one keeps opening.
package compat
