"""Relatedness from the shipped vectors and from walks over the network."""

from lexpath.queries.measures.learned.evidence.walks import AssociationWalks, LikenessWalks
from lexpath.queries.measures.learned.measure import LearnedMeasure


class Blend(LearnedMeasure):
    kinds_of_walk = (AssociationWalks, LikenessWalks)


class BlendNeural(Blend):
    guesses = True
