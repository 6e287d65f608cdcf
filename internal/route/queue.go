package route

// queue is the open list of a search: a binary heap of node numbers, the lowest priority first. container/heap would
// allocate for every entry.
type queue []queued

type queued struct {
	priority float32
	node     int32
}

func (q *queue) push(priority float64, node int32) {
	entry := queued{float32(priority), node}
	*q = append(*q, entry)
	heap := *q
	i := len(heap) - 1
	for i > 0 && heap[(i-1)/2].priority > entry.priority {
		heap[i], i = heap[(i-1)/2], (i-1)/2
	}
	heap[i] = entry
}

func (q *queue) pop() int32 {
	heap := *q
	top, last := heap[0], heap[len(heap)-1]
	heap = heap[:len(heap)-1]
	*q = heap
	i := 0
	for child := 1; child < len(heap); child = 2*i + 1 {
		if child+1 < len(heap) && heap[child+1].priority < heap[child].priority {
			child++
		}
		if heap[child].priority >= last.priority {
			break
		}
		heap[i], i = heap[child], child
	}
	if len(heap) > 0 {
		heap[i] = last
	}
	return top.node
}
