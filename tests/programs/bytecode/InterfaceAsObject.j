; The verifier takes any object for an interface. A value that is never used as one must not be cast to it.
.method public execute()V
    .throws kilim/Pausable
    .limit stack 12
    .limit locals 1
    ldc "no step"
    invokestatic InterfaceAsObject/hold(Lprobe/Step;)V
    return
.end method

.method static hold(Lprobe/Step;)V
    .throws kilim/Pausable
    .limit stack 12
    .limit locals 1
    invokestatic probe/Program/p()V
    aload_0
    invokestatic probe/Program/log(Ljava/lang/Object;)V
    return
.end method
