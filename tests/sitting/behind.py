"""Reaching what a sitting keeps from front ends, to set a game up or to check its secrets."""


def client_of(sitting):
    return sitting._place.client


def table_of(sitting):
    return client_of(sitting)._table
