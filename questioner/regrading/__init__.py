"""Regrades a whole class: reads what an LMS exports, grades it resumably, and writes the tables that staff need."""
