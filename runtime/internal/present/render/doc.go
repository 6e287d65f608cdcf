// Package render draws the world with OpenGL 4.1.
//
// Landblocks are read and prepared on background goroutines and uploaded on the one that has the context. Every
// position that reaches the GPU is measured from the corner of the player's landblock, so nothing jitters far from
// the world's origin.
package render
