"""Exact odds, the best pace, tuning and simulation. All of them run the rules that play runs."""

from tenfoot.odds.dice import distribution
from tenfoot.odds.exploring import Exploration, explore
from tenfoot.odds.forecasts import Forecast, forecast
from tenfoot.odds.limits import TooMuchWork
from tenfoot.odds.paces import BestPace, pace
from tenfoot.odds.plans import Stage
from tenfoot.odds.simulation import Simulation, simulate
from tenfoot.odds.tuning import Tuning, tune

__all__ = [
    "BestPace",
    "Exploration",
    "Forecast",
    "Simulation",
    "Stage",
    "TooMuchWork",
    "Tuning",
    "distribution",
    "explore",
    "forecast",
    "pace",
    "simulate",
    "tune",
]
