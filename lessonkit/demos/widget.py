"""A scene in a notebook: ipywidgets for its controls, and a player that listens to them.

`scripts/widget.js` is the other half. It works the buttons too, so that they need no trip to the kernel.
"""

from typing import Any

import ipywidgets as widgets
from traitlets import Any as AnyTrait
from traitlets import Dict

from lessonkit.demos.controls import Choice, Control, Slider, Steps, Toggle
from lessonkit.demos.frame_sender import FrameSender, pack
from lessonkit.demos.pointer import Pointer, Points
from lessonkit.demos.scene import Scene, State
from lessonkit.notebook.widgets import ScriptedWidget, close_with_parts, read_asset

_KEYS = "Keyboard: Tab to the picture; arrows move a cursor, N jumps to a point, Enter clicks."


class Screen(ScriptedWidget):
    _esm = read_asset("bundles/demo.js")
    _css = read_asset("demos/scripts/demo.css")


class Channel(widgets.Widget):
    plan = Dict().tag(sync=True)  # the controls, and the state behind each button
    pushed = Dict().tag(sync=True)  # a whole frame that nobody asked for, such as the first
    pointed = AnyTrait().tag(sync=True)  # the place of a Spot or Points


class DemoWidget:
    def __init__(self, scene: Scene, name: str) -> None:
        self._scene, self._edition = scene, 0
        self.inputs = {key: _widget(control) for key, control in scene.controls.items()}
        self.channel = Channel(plan=self._plan())
        self.screen = Screen(self.channel)
        self._sender = FrameSender(scene, self.channel.send)
        self.channel.on_msg(lambda _, request, __: self._sender.answer(request))
        self.box = self._assemble().add_class("ll-demo").add_class(f"ll-named-{name}")
        self._push(scene.start)
        self._move(scene.start)

    @property
    def state(self) -> State:
        return [getattr(*holder) for holder in self._holders()]

    @property
    def caption(self) -> str:
        state = self.state
        if (told := self._sender.caption(state)) is not None:
            return told
        return (self.pushed if self.pushed.state == state else self._scene.frame(state)).caption

    def go(self, state: State) -> None:
        """The frame goes first, and unasked: a running cell would keep a request waiting."""
        if state != self.state:
            self._push(state)
            self._move(state)

    def reset(self, state: State) -> None:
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

    def _move(self, state: State) -> None:
        for holder, place in zip(self._holders(), state):
            setattr(*holder, place)

    def _holders(self) -> list[tuple[Any, str]]:
        """The widget and the trait that hold each control's place."""
        return [
            (self.channel, "pointed")
            if isinstance(control, Pointer)
            else (widget, "value" if isinstance(control, Toggle) else "index")
            for control, widget in zip(self._scene.controls.values(), self.inputs.values())
        ]

    def _plan(self) -> dict[str, Any]:
        """A pointer's model is that of its tools."""
        models = [getattr(widget, "children", [widget])[0] for widget in self.inputs.values()]
        return self._scene.plan() | {"models": [model.model_id for model in models]}

    def _assemble(self) -> Any:
        if not self.inputs:
            return widgets.VBox([self.screen]).add_class("ll-picture")
        buttons = [_button(name, "ll-preset") for name in [*self._scene.presets, "Reset"]]
        if any(isinstance(control, Steps) for control in self._scene.controls.values()):
            buttons[:0] = [_button("Play", "ll-play", "primary"), _button("Step", "ll-step")]
        inputs = widgets.HBox(list(self.inputs.values())).add_class("ll-row").add_class("ll-inputs")
        row = widgets.HBox(buttons).add_class("ll-row").add_class("ll-buttons")
        return widgets.VBox([inputs, row, self.screen])


def _button(label: str, kind: str, style: str = "") -> Any:
    return widgets.Button(description=label, button_style=style).add_class(kind)


def _widget(control: Control) -> Any:
    start = {"value": control.value, "description": control.label}
    if isinstance(control, Slider):
        options = [(control.show(stop), stop) for stop in control.stops]
        return widgets.SelectionSlider(options=options, **start)
    if isinstance(control, Choice):
        kind = widgets.RadioButtons if len(control.options) <= 5 else widgets.Dropdown
        return kind(options=[(str(option), option) for option in control.options], **start)
    if isinstance(control, Toggle):
        return widgets.Checkbox(indent=False, **start)
    if isinstance(control, Points):
        tools = ["drag", *(f"add {name}" for name in control.class_names), "remove"]
        parts = [
            widgets.RadioButtons(options=tools, description=control.label),
            widgets.Label(_KEYS),
        ]
    else:
        parts = [widgets.Label(f"Click or drag on the picture to choose {control.label}. {_KEYS}")]
    return widgets.VBox(parts).add_class("ll-pointer")
