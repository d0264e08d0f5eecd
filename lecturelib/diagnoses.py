"""The slips that are particular to linear models, for the checker to look for."""

from lessonkit.course.diagnoses import Diagnoses

DIAGNOSES = Diagnoses()
