// Each particle is in its mesh already, so there is nothing to set up.
#pragma once

void ParticleInstancingSetup() {}
