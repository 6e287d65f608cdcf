package dat_test

import (
	"errors"
	"fmt"
	"log"
	"os"

	"github.com/derethkit/derethkit/formats/dat"
)

func Example() {
	out, err := os.CreateTemp("", "*.dat")
	if err != nil {
		log.Fatal(err)
	}
	w := dat.NewWriter(out, dat.NewHeader(dat.Portal))
	if err := errors.Join(w.Add(dat.Entry{ID: 0x50000001}, []byte("hello")), w.Close(), out.Close()); err != nil {
		log.Fatal(err)
	}

	file, err := dat.Open(out.Name())
	if err != nil {
		log.Fatal(err)
	}
	data, err := file.Read(0x50000001)
	fmt.Println(file.Kind(), string(data), err)
	_, err = file.Read(0x50000002)
	fmt.Println(errors.Is(err, dat.ErrNotFound))

	if err := errors.Join(file.Close(), os.Remove(out.Name())); err != nil {
		log.Fatal(err)
	}
	// Output:
	// portal hello <nil>
	// true
}
