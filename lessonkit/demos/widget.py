"""A scene in a notebook: ipywidgets for its controls, and a player that listens to them.

`scripts/widget.js` is the other half. It works the buttons too, so that they need no trip to the
kernel.
"""

from typing import Any

import ipywidgets
from traitlets import Any as AnyTrait
from traitlets import Dict

from lessonkit.demos.controls import Choice, Control, Slider, Steps, Toggle
from lessonkit.demos.frame_sender import FrameSender, pack
from lessonkit.demos.pointer import Pointer, Points
from lessonkit.demos.scene import Scene, State
from lessonkit.notebook.widgets import ScriptedWidget, close_with_parts, read_asset

_KEYS = "Keyboard: Tab to the picture; arrows move a cursor, N jumps to a point, Enter clicks."
_MOST_RADIO_BUTTONS = 5


class _Player(ScriptedWidget):
    _esm = read_asset("bundles/demo.js")
    _css = read_asset("demos/scripts/demo.css")


class _Channel(ipywidgets.Widget):
    plan = Dict().tag(sync=True)  # the controls, and the state behind each button
    pushed = Dict().tag(sync=True)  # a whole frame that was not asked for, such as the first
    pointed = AnyTrait().tag(sync=True)  # the place of a Spot or Points


class DemoWidget:
    """`box` holds it all. `pushed` is the last frame that was sent without being asked for."""

    def __init__(self, scene: Scene, name: str) -> None:
        self._scene = scene
        self._edition = 0  # counts the changes of draw function
        # Each Layout is a widget too, and slow to make. The style sheet does all our layout.
        self._layout = ipywidgets.Layout()
        self.inputs = {
            key: input_widget(each, self._layout) for key, each in scene.controls.items()
        }
        self.channel = _Channel(plan=self._plan())
        self._sender = FrameSender(scene, self.channel.send)
        self.channel.on_msg(lambda _, request, __: self._sender.answer(request))
        self.box = self._assemble(_Player(self.channel), ["ll-demo", f"ll-named-{name}"])
        self._push(scene.start)
        self._move_controls(scene.start)

    @property
    def state(self) -> State:
        return [getattr(widget, trait) for widget, trait in self._holders()]

    @property
    def caption(self) -> str:
        state = self.state
        sent = self._sender.caption_sent(state)
        if sent is not None:
            return sent
        frame = self.pushed if self.pushed.state == state else self._scene.frame(state)
        return frame.caption

    def go(self, state: State) -> None:
        """Move to a state. Its frame is pushed, as a running cell would keep a request waiting."""
        if state != self.state:
            self._push(state)
            self._move_controls(state)

    def reset(self, state: State) -> None:
        """As `go`, but also stop Play and put the pointer's tool back."""
        self.channel.send({"reset": True})
        self.go(state)

    def redraw(self) -> None:
        """The draw function has changed, so every frame that the player has is wrong."""
        self._edition += 1
        self._sender.forget()
        self._push(self.state)

    def close(self) -> None:
        self._sender.forget()
        close_with_parts(self.box)

    def _push(self, state: State) -> None:
        self.pushed = self._scene.frame(state, self._sender.narrow)
        self.channel.pushed = {"edition": self._edition, "packet": pack(self.pushed, set())}

    def _move_controls(self, state: State) -> None:
        for (widget, trait), place in zip(self._holders(), state):
            setattr(widget, trait, place)

    def _holders(self) -> list[tuple[Any, str]]:
        """For each control, the widget that holds its place, and the name of that trait."""
        holders: list[tuple[Any, str]] = []
        for control, widget in zip(self._scene.controls.values(), self.inputs.values()):
            if isinstance(control, Pointer):
                holders.append((self.channel, "pointed"))
            else:
                holders.append((widget, "value" if isinstance(control, Toggle) else "index"))
        return holders

    def _plan(self) -> dict[str, Any]:
        """The scene's plan, and the id of each control's model (for Points, that of its tools)."""
        models = [getattr(widget, "children", [widget])[0] for widget in self.inputs.values()]
        return self._scene.plan() | {"models": [model.model_id for model in models]}

    def _assemble(self, player: _Player, classes: list[str]) -> Any:
        if not self.inputs:
            return ipywidgets.VBox([player], _dom_classes=[*classes, "ll-picture"])
        shared = {"layout": self._layout, "style": ipywidgets.ButtonStyle()}

        def button(label: str, css_class: str, **options: str) -> Any:
            return ipywidgets.Button(
                description=label, _dom_classes=[css_class], **shared, **options
            )

        def row(children: list[Any], css_class: str) -> Any:
            return ipywidgets.HBox(
                children, layout=self._layout, _dom_classes=["ll-row", css_class]
            )

        buttons = []
        if any(isinstance(control, Steps) for control in self._scene.controls.values()):
            buttons += [
                button("Play", "ll-play", button_style="primary"),
                button("Step", "ll-step"),
            ]
        buttons += [button(name, "ll-preset") for name in [*self._scene.presets, "Reset"]]
        rows = [row(list(self.inputs.values()), "ll-inputs"), row(buttons, "ll-buttons")]
        return ipywidgets.VBox([*rows, player], layout=self._layout, _dom_classes=classes)


def input_widget(control: Control, layout: ipywidgets.Layout) -> Any:
    """The ipywidget by which the student works this control."""
    common = {"value": control.value, "description": control.label, "layout": layout}
    if isinstance(control, Slider):
        options = [(control.show(stop), stop) for stop in control.stops]
        return ipywidgets.SelectionSlider(options=options, **common)
    if isinstance(control, Choice):
        is_short = len(control.options) <= _MOST_RADIO_BUTTONS
        kind = ipywidgets.RadioButtons if is_short else ipywidgets.Dropdown
        return kind(options=[(str(option), option) for option in control.options], **common)
    if isinstance(control, Toggle):
        return ipywidgets.Checkbox(indent=False, **common)
    if isinstance(control, Points):
        tools = ["drag", *(f"add {name}" for name in control.class_names), "remove"]
        menu = ipywidgets.RadioButtons(options=tools, description=control.label)
        parts = [menu, ipywidgets.Label(_KEYS)]
    else:
        parts = [
            ipywidgets.Label(f"Click or drag on the picture to choose {control.label}. {_KEYS}")
        ]
    return ipywidgets.VBox(parts).add_class("ll-pointer")
