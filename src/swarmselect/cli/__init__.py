"""The `swarmselect` command. A command imports the library only when it runs: help is instant."""

import typer

from swarmselect.cli.compare import compare_optimizers
from swarmselect.cli.listing import list_names
from swarmselect.cli.predict import predict_rows
from swarmselect.cli.select import select_columns
from swarmselect.cli.workflow import PASS_ON, run_workflow

app = typer.Typer(
    help="Wrapper feature selection with swarm optimizers.",
    no_args_is_help=True,
    add_completion=False,
    rich_markup_mode=None,
    pretty_exceptions_enable=False,
    context_settings={"help_option_names": ["-h", "--help"]},
)
app.command("select")(select_columns)
app.command("predict")(predict_rows)
app.command("compare")(compare_optimizers)
app.command("run", context_settings=PASS_ON)(run_workflow)
app.command("list")(list_names)
