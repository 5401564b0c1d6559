"""Explicit game trees and backward induction."""
