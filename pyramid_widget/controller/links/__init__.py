"""Addresses on the site: writing one for a controller, and opening a controller at one."""
