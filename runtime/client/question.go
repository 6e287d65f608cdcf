package client

import (
	"errors"
	"fmt"
	"slices"
	"time"

	"github.com/derethkit/derethkit/formats/wire"
	"github.com/derethkit/derethkit/runtime/internal/rules/chat"
)

// questionTime is how long ACE waits for an answer.
const questionTime = 30 * time.Second

// QuestionKind is what a Question is about.
type QuestionKind string

// The kinds of question. All but the last are the server's.
const (
	AskAllegiance   QuestionKind = "allegiance"
	AskSkill        QuestionKind = "skill"
	AskAttribute    QuestionKind = "attribute"
	AskFellowship   QuestionKind = "fellowship"
	AskCraft        QuestionKind = "craft"
	AskAugmentation QuestionKind = "augmentation"
	AskYesNo        QuestionKind = "yes_no"
	AskConfirm      QuestionKind = "confirm" // the client's own, before an action that cannot be undone
)

// Question is to be answered with yes or no within 30 seconds, and the event for its being asked.
type Question struct {
	ID   int
	Kind QuestionKind `help:"allegiance, skill, attribute, fellowship, craft, augmentation, yes_no, or confirm for the client's own"`
	From string       `help:"who wants to swear, or invites to a fellowship"`
	Text string
}

// EventName implements Event.
func (Question) EventName() string { return "question" }

// QuestionClosed tells that a Question has been answered, withdrawn or left too long.
type QuestionClosed struct {
	ID            int
	Answered, Yes bool
}

// EventName implements Event.
func (QuestionClosed) EventName() string { return "question_closed" }

// Questions returns those that wait for an Answer, the oldest first.
func (c *Client) Questions() []Question {
	open := make([]Question, len(c.questions.open))
	for i, q := range c.questions.open {
		open[i] = q.Question
	}
	return open
}

type questions struct {
	base
	open   []*openQuestion
	lastID int
}

type openQuestion struct {
	Question
	askedAt time.Duration
	request *wire.ConfirmationRequest // nil for the client's own
	onYes   func()
	asker   *Request
}

func (f *questions) reset() {
	for len(f.open) > 0 {
		f.close(f.open[0], false, false)
	}
}

func (f *questions) received(message wire.Message) {
	switch m := message.(type) {
	case *wire.ConfirmationRequest:
		f.close(f.ofType(m.Type), false, false) // a server has one of each type at a time
		f.ask(&openQuestion{Question: wordQuestion(m), request: m})
	case *wire.ConfirmationDone:
		f.close(f.withContext(m.Type, m.Context), false, false)
		if needsLateAnswer(m.Type) {
			f.c.send(&wire.ConfirmationResponse{Type: m.Type, Context: m.Context})
		}
	}
}

// needsLateAnswer reports whether ACE wants a no to a question that it has withdrawn. Until it gets one, it refuses
// everything that would bring another question of that type.
func needsLateAnswer(t wire.ConfirmationType) bool {
	return t != wire.ConfirmAllegiance && t != wire.ConfirmFellowship
}

func (f *questions) sent(message wire.Message) {
	if m, is := message.(*wire.ConfirmationResponse); is {
		f.close(f.withContext(m.Type, m.Context), true, m.Accepted)
	}
}

func wordQuestion(m *wire.ConfirmationRequest) Question {
	q, name := Question{Kind: AskYesNo, Text: chat.Plain(m.Text)}, chat.OneLine(m.Text)
	switch m.Type {
	case wire.ConfirmAllegiance:
		q.Kind, q.From, q.Text = AskAllegiance, name, name+" wants to swear allegiance to you. Do you accept?"
	case wire.ConfirmFellowship:
		q.Kind, q.From, q.Text = AskFellowship, name, name+" invites you to a fellowship. Do you join?"
	case wire.ConfirmSkill:
		q.Kind = AskSkill
	case wire.ConfirmAttribute:
		q.Kind = AskAttribute
	case wire.ConfirmCraft:
		q.Kind, q.Text = AskCraft, q.Text+" Do you go on?"
	case wire.ConfirmAugmentation:
		q.Kind = AskAugmentation
	default:
	}
	return q
}

func (f *questions) ofType(t wire.ConfirmationType) *openQuestion {
	return f.find(func(q *openQuestion) bool { return q.request != nil && q.request.Type == t })
}

func (f *questions) withContext(t wire.ConfirmationType, context uint32) *openQuestion {
	q := f.ofType(t)
	if q == nil || q.request.Context != context {
		return nil
	}
	return q
}

func (f *questions) find(match func(*openQuestion) bool) *openQuestion {
	if i := slices.IndexFunc(f.open, match); i >= 0 {
		return f.open[i]
	}
	return nil
}

func (f *questions) ask(q *openQuestion) {
	f.lastID++
	q.ID, q.askedAt = f.lastID, f.c.gameTime
	f.open = append(f.open, q)
	f.c.emit(q.Question)
}

// close does nothing with a question that is nil or not open.
func (f *questions) close(q *openQuestion, answered, yes bool) {
	if i := slices.Index(f.open, q); i >= 0 {
		f.open = slices.Delete(f.open, i, i+1)
		f.c.emit(QuestionClosed{q.ID, answered, yes})
	}
}

// expire closes the server's questions that it has dropped without a word.
func (f *questions) expire() {
	f.close(f.find(func(q *openQuestion) bool { return q.request != nil && f.c.gameTime-q.askedAt > questionTime }), false, false)
}

func (f *questions) appendPresent(events []Event) []Event {
	for _, q := range f.open {
		events = append(events, q.Question)
	}
	return events
}

// askFirst calls next once the player has said yes to a warning, or at once if that is "" or confirmed already.
func (r *Request) askFirst(warning string, confirmed bool, next func() error) error {
	if warning == "" || confirmed {
		return next()
	}
	f := &r.c.questions
	q := &openQuestion{Question: Question{Kind: AskConfirm, Text: warning}, asker: r}
	q.onYes = func() {
		if err := next(); err != nil {
			r.refuse(err)
		}
	}
	r.timeOutAfter(questionTime, errors.New("the question was not answered, so nothing was done"))
	r.onEnd = func() { f.close(q, false, false) }
	f.ask(q)
	return nil
}

// Answer answers one of the Questions.
type Answer struct {
	Question int `help:"its id"`
	Yes      bool
}

func (a Answer) start(c *Client, r *Request) error {
	if err := c.requireState(Playing); err != nil {
		return err
	}
	f := &c.questions
	q := f.find(func(q *openQuestion) bool { return q.ID == a.Question })
	switch {
	case q == nil:
		return fmt.Errorf("there is no question %d; it may have been left too long", a.Question)
	case q.request != nil:
		c.send(&wire.ConfirmationResponse{Type: q.request.Type, Context: q.request.Context, Accepted: a.Yes})
	case a.Yes:
		f.close(q, true, true)
		q.onYes()
	default:
		f.close(q, true, false)
		q.asker.interrupt(errors.New("the answer was no"))
	}
	r.complete()
	return nil
}

func questionsAPI() []Entry {
	return []Entry{
		event("The server asks something, or the client does before an action that cannot be undone.", func(q Question) string { return fmt.Sprintf("%d: %s", q.ID, q.Text) }),
		event("A question has been answered, withdrawn or left too long.", func(e QuestionClosed) string { return fmt.Sprint(e.ID) }),
		action("answer", "Answers a question with yes or no.", Answer{}, RateRequest),
		getter("questions", "The questions that wait for an answer, the oldest first.", (*Client).Questions),
	}
}
