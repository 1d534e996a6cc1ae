#include "scenario/toml.hpp"
