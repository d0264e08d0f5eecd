"""One demo's scene and slider, shown in other ways. This runs inside the benchmark's notebook."""

import bqplot
import ipywidgets as widgets
import matplotlib.pyplot as plt
from ipympl.backend_nbagg import Canvas, FigureManager
from IPython import get_ipython
from IPython.display import display
from matplotlib.figure import Figure

from lecturelib.style import PLOT_STYLE
from lessonkit.demos.panels import use_plain_ticks
from lessonkit.demos.widget import input_widget


def show(demo, name, density):
    shell = get_ipython()
    shell.run_line_magic("matplotlib", "inline")  # importing ipympl took over pyplot
    plt.rcParams.update(PLOT_STYLE)
    shell.run_line_magic("config", "InlineBackend.print_figure_kwargs = {'bbox_inches': None}")
    shell.run_line_magic(
        "config", f"InlineBackend.figure_formats = {['png', 'retina'][density - 1 :][:1]}"
    )
    scene, canvas = demo.scene, demo.scene.canvas()
    values, size, ratios = demo.values, [side / 100 for side in scene.size], scene.ratios
    labels = [text.get_text() for legend in canvas.figure.legends for text in legend.texts]
    margins = vars(canvas.figure.subplotpars)  # a kept figure is laid out only once

    def paint(figure, value, place="lower center"):
        scene.draw(*figure.axes, **values | {name: value})
        for ax in figure.axes:
            use_plain_ticks(ax)
        key = {text: h for ax in figure.axes for h, text in zip(*ax.get_legend_handles_labels())}
        figure.legends.clear()
        figure.legend([key[text] for text in labels], labels, loc=place, ncols=len(labels))

    def panels(figure):
        figure.subplots(1, len(ratios), width_ratios=ratios)
        return figure

    def new_figure(value):
        figure = plt.figure(figsize=size, dpi=100, layout="constrained")
        paint(panels(figure), value, "outside lower center")
        plt.show()

    def same_figure(value):
        for ax in kept.axes:
            ax.clear()
        paint(kept, value)
        kept.canvas.draw_idle()

    kept = panels(Figure(size, dpi=100))
    kept.subplots_adjust(**margins)
    FigureManager(Canvas(kept), 1)
    same_figure(values[name])
    sliders = [input_widget(scene.controls[name], widgets.Layout()) for _ in range(3)]
    sliders[1].observe(lambda change: same_figure(change.new), "value")
    boxes = {
        "interact": widgets.interactive(new_figure, value=sliders[0]),
        "ipympl": widgets.VBox([sliders[1], kept.canvas]),
        "bqplot": widgets.VBox([sliders[2], one_line(sliders[2])]),
    }
    for way, box in boxes.items():
        display(box.add_class(f"way-{way}"))


def one_line(slider):
    """The least that bqplot could do for a demo: move one line of two points, with no fit."""
    scales = {axis: bqplot.LinearScale(min=0, max=len(slider.options)) for axis in "xy"}
    line = bqplot.Lines(x=[0, 10], y=[0, slider.index], scales=scales)
    slider.observe(lambda change: setattr(line, "y", [0, change.new]), "index")
    return bqplot.Figure(marks=[line], animation_duration=0)
