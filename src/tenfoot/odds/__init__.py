"""Exact odds, the best pace, tuning and simulation. All of them run the rules that play runs."""

from tenfoot.odds.dice import distribution
from tenfoot.odds.forecasts import Arrival, Forecast, Minute, forecast
from tenfoot.odds.limits import TooMuchWork
from tenfoot.odds.plans import Stage

__all__ = ["Arrival", "Forecast", "Minute", "Stage", "TooMuchWork", "distribution", "forecast"]
