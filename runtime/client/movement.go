package client

import (
	"cmp"
	"time"

	"github.com/go-gl/mathgl/mgl32"

	"github.com/derethkit/derethkit/formats/space"
	"github.com/derethkit/derethkit/formats/wire"
	"github.com/derethkit/derethkit/internal/physics"
	"github.com/derethkit/derethkit/runtime/internal/sim/motion"
	walking "github.com/derethkit/derethkit/runtime/internal/sim/movement"
	"github.com/derethkit/derethkit/runtime/internal/sim/player"
	"github.com/derethkit/derethkit/runtime/internal/sim/steer"
)

// The commands that only a client's keys have. A server turns each into its twin at a negative speed.
const (
	walkBackwards wire.MotionCommand = 0x45000006
	turnLeft      wire.MotionCommand = 0x6500000E
	sideStepLeft  wire.MotionCommand = 0x65000010
)

const positionEvery = time.Second

// keys is all of the controls that a server hears of.
type keys struct {
	forward, right, turn int
	run, rooted          bool
}

func (k keys) moving() bool { return k.forward != 0 || k.right != 0 || k.turn != 0 }

// movement drives the player's body, and keeps the server told of it.
type movement struct {
	base
	reports
	emotes   uint16
	pose     heldPose
	jump     *Request // that is charging or about to leave the ground
	charging time.Duration
	recorded recordedPlayer
}

// reports is what the server was last told.
type reports struct {
	keys         keys
	keysStale    bool // they are to be reported even if they are the same, which cancels a walk on the server
	reportedAt   time.Duration
	reported     space.Frame
	reportedCell space.CellID // 0 makes a report due
	ground       mgl32.Vec3   // the normal of what the player stood on; zero once it has been in the air
}

func (m *movement) forgetReports() { m.reports = reports{} }

func (m *movement) reset() {
	*m = movement{base: m.base}
	body := m.c.body
	body.MayFly = false
	body.Hover(body.At, 0)
}

func (m *movement) sent(message wire.Message) {
	if m.c.playback() != nil {
		m.applyRecorded(message)
	}
}

// embody gives the body the player's object as it is now, since any message may have dressed it anew.
func (m *movement) embody() {
	c := m.c
	if self := c.table.Player(); self != nil {
		c.fail(c.body.Embody(self.Physics.Setup, self.Physics.Scale, self.Animator()))
	} else {
		c.fail(c.body.Embody(physics.PlayerSetup, 1, nil))
	}
}

func (m *movement) place(at space.Position) {
	c := m.c
	m.embody()
	m.reportedCell = 0
	m.recorded = recordedPlayer{action: m.recorded.action}
	if p := c.playback(); p != nil {
		if p.restoring {
			return
		}
		if c.State() == Entering { // so that the collision does not depend on what was played before
			c.body.ReloadCollision()
		}
	}
	c.fail(c.body.Place(at))
}

func (m *movement) advance(dt time.Duration) {
	c := m.c
	m.embody()
	if c.playback() == nil {
		c.fail(c.body.Step(m.input(dt), dt.Seconds()))
		return
	}
	c.fail(c.body.AwaitCollision()) // so that a replay depends on nothing but its recording
	c.fail(c.body.Step(m.recordedInput(dt), dt.Seconds()))
	m.catchUp()
}

// input returns what moves the player in this step: its order, which it reports as keys, or else the server's.
func (m *movement) input(dt time.Duration) (in player.Input) {
	c := m.c
	if !c.canAct() {
		return in
	}
	if dt > longestStep { // the body will not move in it
		dt = 0
	}
	in.Run = true
	for r := c.requests.order; r != nil; r = r.child {
		if r.drive != nil {
			in = r.drive(dt)
		}
	}
	if m.charging > 0 {
		in.Jump = true
		m.charging -= dt
	}
	controller := c.body.Controller()
	if controller == nil {
		return in
	}
	now := keys{cmp.Compare(in.Forward, 0), cmp.Compare(in.Right, 0), cmp.Compare(in.Turn, 0), in.Run, controller.AimingJump()}
	if now.moving() || in.Jump {
		m.stopSteering()
	}
	if c.table.Steering() {
		return m.obeyServer(controller, dt)
	}
	m.reportKeys(now)
	return in
}

// stopSteering gives up a walk or a turn that the server has ordered.
func (m *movement) stopSteering() {
	if m.c.table.Steering() {
		m.c.table.StopSteering()
		m.keysStale = true
	}
}

// obeyServer carries out the server's order. A report of the keys would cancel it on the server.
func (m *movement) obeyServer(controller *walking.Controller, dt time.Duration) player.Input {
	c := m.c
	at := controller.PendingPosition() // steering from where it is drawn, a step behind, would overshoot
	at.Orientation = c.body.At.Orientation
	runSpeed := controller.Abilities.Velocity(walking.Intent{Forward: 1, Run: true}).Len()
	control := c.table.Steer(at, runSpeed, dt.Seconds())
	m.keys.forward, m.keys.right, m.keys.turn = 0, 0, 0
	if control.Status == steer.Arrived {
		m.reportedCell = 0
	}
	if control.Stuck {
		controller.Drag(control.Pull, control.Face)
		return player.Input{Intent: walking.Intent{Run: true}}
	}
	control.SpeedFactor = control.Speed
	return player.Input{Intent: control.Intent}
}

// halt tells the server at once that the player stands still, and where. A later report would cancel a walk that the
// server is about to order.
func (m *movement) halt() {
	m.reportKeys(keys{run: true})
	m.reportedCell = 0
	m.reportPosition()
}

func (m *movement) stamps() wire.PlayerStamps {
	st := m.c.table.Player().Physics.Stamps
	return wire.PlayerStamps{Instance: st.Instance, ServerControl: st.ServerControl, Teleport: st.Teleport, ForcePosition: st.ForcePosition}
}

// reportableBody returns false while the player has none that a server would listen to.
func (m *movement) reportableBody() (physics.Body, bool) {
	c := m.c
	controller := c.body.Controller()
	if controller == nil || !c.State().inWorld() || c.arrival.inPortal || c.table.Player() == nil {
		return physics.Body{}, false
	}
	return controller.Body(), true
}

func (m *movement) reportKeys(now keys, actions ...wire.MotionAction) {
	body, has := m.reportableBody()
	if !has || now == m.keys && !m.keysStale && len(actions) == 0 {
		return
	}
	state := wire.RawMotionState{Actions: actions}
	hold := wire.HoldNone
	if now.run {
		state.HoldKey, hold = wire.HoldRun, wire.HoldRun
	}
	axis := func(sign int, positive motion.Command, negative wire.MotionCommand) (wire.MotionCommand, wire.HoldKey) {
		switch {
		case sign > 0:
			return wire.MotionCommand(positive), hold
		case sign < 0:
			return negative, hold
		}
		return 0, 0
	}
	state.Forward, state.ForwardHoldKey = axis(now.forward, motion.WalkForward, walkBackwards)
	state.Sidestep, state.SidestepHoldKey = axis(now.right, motion.SideStepRight, sideStepLeft)
	state.Turn, state.TurnHoldKey = axis(now.turn, motion.TurnRight, turnLeft)
	if a := m.c.animator(); a != nil && a.Stance() != motion.NonCombat {
		state.Stance = wire.MotionCommand(a.Stance())
	}
	m.addPose(&state, now)
	m.keys, m.keysStale, m.reportedAt = now, false, m.c.gameTime
	m.c.send(&wire.MoveToState{
		State: state, Position: body.Position, Stamps: m.stamps(), Contact: body.GroundState != physics.Airborne, StandingLongJump: now.rooted,
	})
}

// jumped follows the body's leaving the ground.
func (m *movement) jumped(power float64, velocity mgl32.Vec3) {
	if m.jump != nil {
		m.jump.complete()
	}
	if body, has := m.reportableBody(); has {
		m.c.send(&wire.Jump{Extent: float32(power), Velocity: velocity, Position: body.Position, Stamps: m.stamps()})
	}
}

// reportPosition speaks only from walkable ground: at once in a new cell or on a new plane, and else once a second.
func (m *movement) reportPosition() {
	const samePlane = 0.0002
	body, has := m.reportableBody()
	if !has || body.GroundState != physics.Grounded {
		m.ground = mgl32.Vec3{}
		return
	}
	now := m.c.gameTime
	moved := body.Origin.Sub(m.reported.Origin).Len() > samePlane || !body.Orientation.OrientationEqualThreshold(m.reported.Orientation, 1e-7)
	onNewPlane := body.Contact.Normal.Sub(m.ground).Len() > samePlane
	if body.Cell != m.reportedCell || onNewPlane || moved && now-m.reportedAt > positionEvery {
		m.reportedAt, m.reported, m.reportedCell, m.ground = now, body.Frame, body.Cell, body.Contact.Normal
		m.c.send(&wire.AutonomousPosition{Position: body.Position, Stamps: m.stamps(), Contact: true})
	}
}

// perform plays an action, such as a wave, and reports it for others to see.
func (m *movement) perform(command motion.Command) {
	const sequences = 1 << 15
	if a := m.c.animator(); a != nil {
		a.Do(command, 1)
	}
	m.emotes = (m.emotes + 1) % sequences
	m.reportKeys(m.keys, wire.MotionAction{Command: wire.MotionCommand(command).Short(), Sequence: m.emotes, Autonomous: true, Speed: 1})
}

// animator returns what plays the player's motions, or nil.
func (c *Client) animator() *motion.Animator {
	if self := c.table.Player(); self != nil {
		return self.Animator()
	}
	return nil
}
