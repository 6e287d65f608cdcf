package wire_test

import (
	"fmt"
	"log"

	"github.com/derethkit/derethkit/formats/wire"
)

func ExampleDecode() {
	data := []byte("\xe0\xf7\x00\x00\x06\x00Hello!\x00\x00\x00\x00")
	m, err := wire.Decode(wire.ToClient, data)
	if err != nil {
		log.Fatal(err)
	}
	switch m := m.(type) {
	case *wire.ServerMessage:
		fmt.Printf("the server says %q\n", m.Text)
	case *wire.UpdateHealth:
		fmt.Println(m.Object, "has", m.Health*100, "% of its health")
	default:
		fmt.Println("ignoring a", wire.KindOf(m))
	}
	// Output: the server says "Hello!"
}

func ExampleEncode() {
	var action wire.Action = &wire.Use{Object: 0x7A9B4001}
	action.Action().Sequence = 1
	data, err := wire.Encode(action)
	if err != nil {
		log.Fatal(err)
	}
	fmt.Printf("% x on queue %d\n", data, wire.QueueOf(wire.ToServer, action))
	// Output: b1 f7 00 00 01 00 00 00 36 00 00 00 01 40 9b 7a on queue 3
}

func ExampleStamp_Newer() {
	var last, next wire.Stamp = 65535, 2
	fmt.Println(next.Newer(last), last.Newer(next))
	// Output: true false
}

func ExampleTable() {
	var player wire.PlayerDescription
	player.Properties.Ints.Set(wire.IntLevel, 1)
	player.Properties.Ints.Set(wire.IntLevel, 2)
	fmt.Println(player.Properties.Ints.Get(wire.IntLevel))
	fmt.Println(player.Properties.Ints.Get(wire.IntBurden))
	// Output:
	// 2 true
	// 0 false
}
